/** Lists a Storybook's stories, and runs each as a page that is ready once its `play` function has ended. */

import type { Page } from "puppeteer-core";
import { z } from "zod";
import { readStored } from "../core/files/stored.ts";
import type { RunResult } from "../core/findings/result.ts";
import { withoutSecrets } from "../core/privacy/url-secrets.ts";
import type { Settings } from "../core/settings/settings.ts";
import { messageOf } from "../core/trace/message-of.ts";
import { download } from "./download.ts";
import { readAddress } from "./pages.ts";

const SKIP_TAG = "no-tabwitness";
const PLAYED = "data-tabwitness-played";
const FAILED = "data-tabwitness-failed";

/** A story is a part of a page, so it needs no title, landmarks, first heading or way past repeated blocks. */
const PAGE_RULES = `has-orientation-anchor heading-density heading-order bypass-present bypass-works title-follows-view
  navigation-consistent axe/bypass axe/document-title axe/heading-order axe/html-has-lang axe/landmark-one-main
  axe/page-has-heading-one axe/region axe/skip-link`.split(/\s+/);

const indexSchema = z.object({
  entries: z.record(z.string(), z.object({ id: z.string(), type: z.string(), tags: z.array(z.string()).default([]) })),
});

/** The address of the manager, of a story in it, or of the index all lead to the Storybook's root. */
const rootOf = (given: string): string =>
  given
    .trim()
    .replace(/[?#].*/s, "")
    .replace(/(^|[\\/])(index\.(html|json)|iframe\.html)$/, "$1")
    .replace(/[\\/]+$/, "") || ".";

/** The address of each story of a running or built Storybook. */
export async function listStories(given: string, headers: Record<string, string> = {}): Promise<string[]> {
  const root = rootOf(given);
  const name = withoutSecrets(`${root}/index.json`);
  let bytes: Uint8Array;
  try {
    bytes = await download(readAddress(`${root}/index.json`), headers);
  } catch (error) {
    const reason = withoutSecrets(messageOf((error as Error).cause ?? error)).replace(/\.$/, "");
    const advice = "Give the URL of a running Storybook, or the folder that `storybook build` wrote.";
    throw new Error(`${name} cannot be read: ${reason}. ${advice}`, { cause: error });
  }
  const { entries } = readStored(bytes, { name, kind: "a Storybook index", schema: indexSchema, version: Infinity });
  const stories = Object.values(entries).filter(({ type, tags }) => type === "story" && !tags.includes(SKIP_TAG));
  if (stories.length === 0) throw new Error(`${name} lists no story without the tag ${SKIP_TAG}.`);
  return stories.map(({ id }) => `${root}/iframe.html?${new URLSearchParams({ id, viewMode: "story" })}`);
}

/** A story is known by its address, so that a replay or a snapshot of it also waits for `play`. */
export function isStory(url: string): boolean {
  const { pathname, searchParams } = new URL(url);
  return pathname.endsWith("/iframe.html") && searchParams.has("id") && searchParams.get("viewMode") === "story";
}

/** Runs in the page. A story whose `play` threw still reaches its last phase, and only the channel has the error. */
function markWhenPlayed(played: string, failed: string): void {
  if (window !== window.top || !location.search.includes("viewMode=story")) return;
  const poll = setInterval(() => {
    const { currentRender, channel } = Reflect.get(window, "__STORYBOOK_PREVIEW__") ?? {};
    const shown = document.querySelector(".sb-show-errordisplay #error-message")?.textContent;
    const error = shown ?? channel?.last("playFunctionThrewException")?.[0]?.message;
    // In "completing", `play` has ended and Storybook only waits for animations, as each load of ours does too.
    const hasPlayed = ["completing", "completed", "afterEach", "finished"].includes(currentRender?.phase);
    if (error === undefined && !hasPlayed) return;
    clearInterval(poll);
    document.documentElement.setAttribute(error === undefined ? played : failed, error ?? "");
  }, 20);
}

/** Prepares the tab for a story, and gives the settings to run it with. */
export async function prepareForStory(tab: Page, settings: Settings): Promise<Settings> {
  await tab.evaluateOnNewDocument(`(${markWhenPlayed})("${PLAYED}", "${FAILED}")`);
  const ready = `[${PLAYED}]${settings.ready ? `:has(${settings.ready})` : ""}`;
  return { ...settings, ready, disabled: [...settings.disabled, ...PAGE_RULES] };
}

/** For a story that never became ready, gives Storybook's own error as the cause. */
export async function withStoryError(tab: Page, result: RunResult): Promise<RunResult> {
  if (!result.stats.cause?.includes(`[${PLAYED}]`)) return result;
  const [played, error] = await tab.evaluate(
    (names) => names.map((name) => document.documentElement.getAttribute(name)),
    [PLAYED, FAILED],
  );
  if (played !== null) return result;
  const cause =
    error !== null ? `The story failed: ${error}` : "The story did not finish rendering and playing in time.";
  return { ...result, stats: { ...result.stats, cause } };
}

import type { LaunchOptions, Page } from "puppeteer-core";
import { onTestFinished } from "vitest";
import type { WorkerEvent } from "../../src/core/protocol/commands.ts";
import { settlesWithin } from "../../src/engine/driver/waiting.ts";
import { type FollowOptions, followRun, type StartCommand } from "../../src/node/follow-run.ts";
import { parseKeys } from "../../src/node/keys.ts";
import { type ExtensionBrowser, launchBrowser, tabIdOf } from "../../src/node/launch.ts";
import { scratchFolder } from "./scratch.ts";
import { sharedServer } from "./server.ts";

type Task = StartCommand["task"];
type Settings = StartCommand["settings"];

/** Tests ask for axe, screenshots and conditions when they are about them. The budget is for a busy machine. */
const TEST_SETTINGS: Settings = { axe: false, screenshots: false, conditions: [], budgetMs: 150_000 };

const CLOSE_RETRY_MS = 500;

let shared: Promise<ExtensionBrowser> | undefined;

/** This worker's browser, with the built extension. Never close it: a test that harms one uses `ownBrowser`. */
export async function extension() {
  const present = await shared;
  if (present && !present.client.lost.aborted) return present;
  await present?.browser.close();
  shared = launchBrowser({ userDataDir: scratchFolder(), handleSIGTERM: true });
  return shared;
}

/** A browser that closes when the test ends. */
export async function ownBrowser(options: LaunchOptions = {}) {
  const own = await launchBrowser(options);
  onTestFinished(() => own.browser.close());
  return own;
}

/** Chromium forgets a request to close a tab that reaches it as a navigation commits. */
async function closePage(page: Page) {
  while (page.browser().connected && !page.isClosed()) {
    if (await settlesWithin(CLOSE_RETRY_MS, page.close())) return;
  }
}

/** A tab that closes when the test ends, for tests that prepare the page or look at it afterwards. */
export async function openPage(url?: string, inBrowser?: ExtensionBrowser) {
  const { browser, client } = inBrowser ?? (await extension());
  const page = await browser.newPage();
  onTestFinished(() => closePage(page));
  if (url) await page.goto(url);
  return { page, client, tabId: await tabIdOf(client, page) };
}

/** Runs a task in a tab from `openPage`: on the page that is there, unless a `url` is given. */
export async function runIn(
  { client, tabId, url }: { client: ExtensionBrowser["client"]; tabId: number; url?: string },
  task: Task,
  settings: Settings = {},
  { onEvent, ...options }: FollowOptions = {},
) {
  const events: WorkerEvent[] = [];
  const { result, evidence, runId, frontier } = await followRun(
    client,
    { tabId, url, task, settings: { ...TEST_SETTINGS, ...settings } },
    {
      ...options,
      onEvent(event) {
        events.push(event);
        onEvent?.(event);
      },
    },
  );
  return { ...result, events, evidence, runId, frontier };
}

/** One run in a fresh tab: its `RunResult`, with `events`, `evidence` and `runId`. Errors are in `stats`. */
export async function run(url: string, task: Task, settings: Settings = {}, options: FollowOptions = {}) {
  const { browser, client } = await extension();
  const page = await browser.newPage();
  try {
    return await runIn({ client, tabId: await tabIdOf(client, page), url }, task, settings, options);
  } finally {
    if (!page.isClosed() && url.startsWith(sharedServer.origin)) {
      const session = await page.createCDPSession();
      const storageTypes = "cookies,local_storage";
      await session.send("Storage.clearDataForOrigin", { origin: sharedServer.origin, storageTypes });
    }
    await closePage(page);
  }
}

/** `press('Tab "some text" Enter', onPage("form/search.html"))` */
export const press = (keys: string, url: string, settings: Settings = {}) =>
  run(url, { kind: "check", witness: parseKeys(keys) }, settings);

/** These two cost thirty keys on every page, so they are on only in the tests that set `disabled` themselves. */
export const KEYS_OF_THE_PAGE = ["shortcut-can-be-disabled", "reserved-keys-free"];

export const explore = (url: string, settings: Settings = {}) =>
  run(url, { kind: "explore" }, { disabled: KEYS_OF_THE_PAGE, ...settings });

let kept: { page: Page; tabId: number } | undefined;

/** `press`, for a page that leaves nothing behind. A new tab, and its process, would cost as much as the run. */
export async function pressInKeptTab(
  keys: string,
  url: string,
  customProperties: FollowOptions["customProperties"] = [],
) {
  const { browser, client } = await extension();
  if (!kept || kept.page.isClosed() || kept.page.browser() !== browser) {
    const page = await browser.newPage();
    kept = { page, tabId: await tabIdOf(client, page) };
  }
  await kept.page.bringToFront();
  return runIn(
    { client, tabId: kept.tabId, url },
    { kind: "check", witness: parseKeys(keys) },
    // A check applies only the conditions that its keys name.
    { conditions: undefined },
    { customProperties },
  );
}

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "puppeteer-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { siteOf } from "../../src/extension/preferences.ts";
import { type ExtensionBrowser, launchBrowser, tabIdOf } from "../../src/node/launch.ts";
import { inWorker } from "../browser/tab.ts";
import { aReport, contentsOf } from "../findings/builders.ts";
import { KEYS_OF_THE_PAGE, openPage } from "../support/browser.ts";
import { openDevToolsPanel } from "../support/devtools.ts";
import { userOf } from "../support/panel-user.ts";
import { scratchFolder } from "../support/scratch.ts";

type Panel = Awaited<ReturnType<typeof openDevToolsPanel>> & ReturnType<typeof userOf>;

/** For a run that is only there to be shown. The budget is for a busy machine. */
export const QUICK = { axe: false, screenshots: false, conditions: [], disabled: KEYS_OF_THE_PAGE, budgetMs: 150_000 };

/**
 * Gives a test file a browser of its own, with a window that DevTools can dock in. Opening DevTools takes seconds, so
 * tests that start no run can share a tab, whose panel is loaded afresh for each.
 */
export function panelBrowser({ sharesTab = false } = {}) {
  let launching: Promise<ExtensionBrowser> | undefined;
  let shared: { page: Page; panel?: Panel } | undefined;
  const trouble: string[] = [];
  afterAll(async () => (await launching)?.browser.close());

  /** Each test should use a server of its own: settings, ignores and the run shown go by the site. */
  return async function openPanel(url: string, { introduced = true, settings = undefined } = {}) {
    // DevTools loads hundreds of modules, and hearing of each would take a fifth of a test's time.
    launching ??= launchBrowser({ networkEnabled: false, defaultViewport: null, args: ["--window-size=1500,900"] });
    const extension = await launching;
    if (sharesTab) shared ??= { page: await extension.browser.newPage() };
    await shared?.page.goto(url);
    const { client } = extension;
    const tab = shared
      ? { page: shared.page, client, tabId: await tabIdOf(client, shared.page) }
      : await openPage(url, extension);
    onTestFinished(() => expect(trouble.splice(0)).toEqual([]));

    async function openDevTools() {
      const opened = await openDevToolsPanel(tab.page, extension.extensionId);
      opened.devtools.on("pageerror", (error) => /chrome-extension:/.test(error.stack) && trouble.push(error.stack));
      return { ...opened, ...userOf(opened.frame) };
    }

    const stored = { exploreIntroduced: introduced, [`preferences:${siteOf(url)}`]: { settings } };
    await inWorker(`chrome.storage.local.set(${JSON.stringify(stored)})`, extension);
    await shared?.panel?.reload();
    const panel = shared?.panel ?? (await openDevTools());
    if (shared) shared.panel = panel;
    return { ...tab, extension, panel, openDevTools };
  };
}

export type Opened = Awaited<ReturnType<ReturnType<typeof panelBrowser>>>;

export const SETUP = { strategy: "random", seed: "7" };

/** Puts a run that was made by hand on show. */
export async function showRun({ client, panel }: Opened, result, timeline = []) {
  await client.send({
    command: "importRun",
    result,
    evidence: contentsOf(aReport(result)).evidence,
    timeline,
    setup: SETUP,
  });
  await panel.open("Runs");
  await panel.frame.locator(`.runs li:first-child button::-p-text("${new URL(result.url).host}")`).click();
  await panel.sees("Import", ".status-bar");
}

export async function chooseFile({ panel }: Opened, within: string, file: string) {
  await (await panel.frame.$(`${within} input[type=file]`)).uploadFile(file);
}

/** The file that an action in the panel saves. */
export async function savedBy({ extension }: Opened, action: () => Promise<unknown>) {
  const downloadPath = scratchFolder();
  const session = await extension.browser.target().createCDPSession();
  await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath, eventsEnabled: true });
  const done = new Promise<void>((resolve) =>
    session.on("Browser.downloadProgress", ({ state }) => state === "completed" && resolve()),
  );
  await action();
  await done;
  await session.detach();
  const [name] = readdirSync(downloadPath);
  const file = path.join(downloadPath, name);
  return { name, file, bytes: readFileSync(file) };
}

/** The overlay's shadow root is closed to the page, but not to the DevTools protocol. */
export async function overlayText({ page }: Pick<Opened, "page">) {
  const session = await page.createCDPSession();
  const { root } = await session.send("DOM.getDocument", { depth: -1, pierce: true });
  await session.detach();
  const below = (node) => [...(node.shadowRoots ?? []), ...(node.children ?? [])];
  const words = (node) => (node.localName === "style" ? [] : [node.nodeValue || [], below(node).map(words)].flat(2));
  const host = root.children.flatMap(below).find(({ localName }) => localName === "tabwitness-overlay");
  return host && words(host).join(" ");
}

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000 });

/** What Watch adds to the page's main thread for each key. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "puppeteer-core";
import { DEFAULT_PREFERENCES, preferencesKey, siteOf } from "../src/extension/preferences.ts";
import type { Rig } from "./rig.ts";

const KEYS = 60;
/** These let the browser compile and cache, as a person's first minute would. */
const WARM_UP_KEYS = 25;
const PAUSE_MS = 100;
/** Watch has to reach the page before the first key. */
const START_MS = 1_000;

async function tab(page: Page, keys: number): Promise<void> {
  for (let i = 0; i < keys; i++) {
    await page.keyboard.press("Tab");
    await sleep(PAUSE_MS);
  }
}

async function threadMsPerKey(page: Page): Promise<number> {
  const session = await page.createCDPSession();
  await session.send("Performance.enable");
  const threadMs = async (): Promise<number> =>
    ((await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ??
      Number.NaN) * 1000;
  await tab(page, WARM_UP_KEYS);
  const before = await threadMs();
  await tab(page, KEYS);
  return ((await threadMs()) - before) / KEYS;
}

export const msPerKey = (rig: Rig, url: string, watch?: { overlay: boolean }): Promise<number> =>
  rig.inTab(async (page, tabId) => {
    await page.goto(url);
    if (!watch) return threadMsPerKey(page);
    const stored = { [preferencesKey(siteOf(url))]: { ...DEFAULT_PREFERENCES, watchOverlay: watch.overlay } };
    const expression = `chrome.storage.local.set(${JSON.stringify(stored)})`;
    await rig.worker.send("Runtime.evaluate", { expression, awaitPromise: true });
    const start = { command: "start", tabId, task: { kind: "watch" }, settings: { screenshots: false } } as const;
    const { id } = await rig.client.send(start);
    await sleep(START_MS);
    const ms = await threadMsPerKey(page);
    await rig.client.send({ command: "stop", runId: id });
    return ms;
  });

/** What Watch adds to the page's main thread for each key. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "puppeteer-core";
import type { Rig } from "./rig.ts";

const KEYS = 100;
const PAUSE_MS = 100;
/** Watch has to reach the page before the first key. */
const START_MS = 1_500;

async function taskMsPerKey(page: Page): Promise<number> {
  const before = await page.metrics();
  for (let i = 0; i < KEYS; i++) {
    await page.keyboard.press("Tab");
    await sleep(PAUSE_MS);
  }
  return (((await page.metrics()).TaskDuration ?? 0) - (before.TaskDuration ?? 0)) * (1000 / KEYS);
}

export const watchMsPerKey = (rig: Rig, url: string): Promise<number> =>
  rig.inTab(async (page, tabId) => {
    await page.goto(url);
    const unwatched = await taskMsPerKey(page);
    const start = { command: "start", tabId, task: { kind: "watch" }, settings: { screenshots: false } } as const;
    const { id } = await rig.client.send(start);
    await sleep(START_MS);
    const watched = await taskMsPerKey(page);
    await rig.client.send({ command: "stop", runId: id });
    return watched - unwatched;
  });

/** The heaps of the worker and the page in the course of one long run. */
import type { CDPSession } from "puppeteer-core";
import { followRun } from "../src/node/follow-run.ts";
import type { Rig } from "./rig.ts";

export interface Heaps {
  workerMb: number;
  pageMb: number;
}

async function heapMb(session: CDPSession): Promise<number> {
  await session.send("HeapProfiler.collectGarbage");
  return (await session.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
}

export const heapsAt = (rig: Rig, url: string, steps: number[]): Promise<Heaps[]> =>
  rig.inTab(async (page, tabId) => {
    const session = await page.createCDPSession();
    const readings: Promise<Heaps>[] = [];
    const read = async (): Promise<Heaps> => ({ workerMb: await heapMb(rig.worker), pageMb: await heapMb(session) });
    const settings = {
      strategy: "random",
      axe: false,
      maxSteps: Math.max(...steps) + 100,
      budgetMs: 3_600_000,
    } as const;
    await followRun(
      rig.client,
      { tabId, url, task: { kind: "explore" }, settings },
      { onEvent: (event) => event.type === "step" && steps.includes(event.entry.index) && readings.push(read()) },
    );
    return Promise.all(readings);
  });

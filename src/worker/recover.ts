/** A worker can be stopped at any moment. The next one finds here what it left undone. */

import browser from "webextension-polyfill";
import type { RunRecord } from "../core/protocol/commands.ts";
import type { StoredRun } from "../core/protocol/resume.ts";
import { noteGone } from "../engine/driver/waiting.ts";
import { cleanUpAbandonedTabs } from "./driver/clean-up.ts";
import type { RunStore } from "./store/run-store.ts";

/** Session storage outlasts the worker but not the browser, after whose restart a tab id means another tab. */
const watchKey = (runId: string): string => `watch:${runId}`;

export const rememberWatch = (runId: string): Promise<void> => browser.storage.session.set({ [watchKey(runId)]: true });

export const forgetWatch = (runId: string): Promise<void> => browser.storage.session.remove(watchKey(runId));

async function isStillWatched({ id, tabId }: RunRecord): Promise<boolean> {
  const remembered = await browser.storage.session.get(watchKey(id));
  return watchKey(id) in remembered && (await browser.tabs.get(tabId).catch(noteGone)) !== undefined;
}

export async function recover(store: RunStore): Promise<{ watches: StoredRun[]; interrupted: RunRecord[] }> {
  if (!import.meta.env.FIREFOX) await cleanUpAbandonedTabs();
  const watches: StoredRun[] = [];
  const interrupted: RunRecord[] = [];
  for (const run of await store.unfinished()) {
    const { record } = run;
    if (await isStillWatched(record)) {
      watches.push(run);
      continue;
    }
    record.status = "interrupted";
    record.result.stats.stoppedBecause = "stopped";
    record.result.stats.cause = "The browser or the extension's worker stopped in mid-run.";
    await store.write({ run, evidence: [], steps: [] }).catch(noteGone);
    interrupted.push(record);
  }
  return { watches, interrupted };
}

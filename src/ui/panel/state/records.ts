/** The worker's runs, kept current. */
import { computed, signal } from "@preact/signals";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import type { Pause, Progress } from "../../../core/protocol/task.ts";
import { showProblem } from "./messages.ts";
import { connectToWorker } from "./port-client.ts";
import { tabId } from "./tab.ts";

/** A run takes over a hundred steps a second, and drawing each would take the processor from it. */
export const REDRAW_MS = 250;
/** A run can be quiet for long, and its end can be missed while the worker restarts. */
const QUIET_REFRESH_MS = 2_000;

export const client = connectToWorker();

/** Newest first. */
export const records = signal<readonly RunRecord[]>([]);

/** The duplicate of our tab, if the user chose to explore one. */
export const duplicateTabId = signal<number | undefined>(undefined);

export const isOurTab = (id: number): boolean => id === tabId.value || id === duplicateTabId.value;

export const activeRun = computed(() => records.value.find((run) => run.status === "running" && isOurTab(run.tabId)));

/** The active run, if it presses keys. */
export const drivenRun = computed(() => (activeRun.value?.kind === "watch" ? undefined : activeRun.value));

export const progress = signal<Progress | undefined>(undefined);

export const pause = signal<Pause | undefined>(undefined);

/** A replay has pressed its last key, and keeps the page as it is until the user is done. */
export const isReplayOver = computed(() => pause.value !== undefined && pause.value.next === undefined);

function keepRecord(record: RunRecord): void {
  const known = records.value.some(({ id }) => id === record.id);
  records.value = known
    ? records.value.map((other) => (other.id === record.id ? record : other))
    : [record, ...records.value];
}

export async function reloadRecords(): Promise<void> {
  records.value = await client.send({ command: "listRuns" });
}

let latestProgress: Progress | undefined;
let refreshing: ReturnType<typeof setTimeout> | undefined;

async function refresh(): Promise<void> {
  const runId = activeRun.value?.id;
  const record = runId && (await client.send({ command: "getRun", runId }));
  // Its end may have been told meanwhile.
  if (activeRun.value?.id !== runId) return;
  if (record) keepRecord(record);
  else if (runId) await reloadRecords();
  progress.value = latestProgress;
}

function refreshSoon(): void {
  if (refreshing) return;
  refreshing = setTimeout(() => {
    refreshing = undefined;
    // A worker that is restarting cannot answer, and is asked again.
    refresh().catch(console.debug);
  }, REDRAW_MS);
}

export async function followRecords(): Promise<void> {
  client.subscribe((event) => {
    if ("record" in event) keepRecord(event.record);
    if (!isOurTab(event.tabId)) return;
    if ("record" in event) progress.value = latestProgress = pause.value = undefined;
    if (event.type === "progress") latestProgress = event.progress;
    if (event.type === "paused") pause.value = { next: event.next };
    refreshSoon();
  });
  setInterval(refreshSoon, QUIET_REFRESH_MS);
  await reloadRecords().catch(showProblem);
  pause.value ??= activeRun.value?.pause;
}

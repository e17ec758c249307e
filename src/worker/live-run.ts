import type { RunResult } from "../core/findings/result.ts";
import type { RunRecord, WorkerEvent } from "../core/protocol/commands.ts";
import { isResumable, withEarlier } from "../core/protocol/resume.ts";
import { type RunEvent, secretsOf, type Task } from "../core/protocol/task.ts";
import type { Settings } from "../core/settings/settings.ts";
import { messageOf } from "../core/trace/message-of.ts";
import type { RunContext } from "../engine/driver/context.ts";
import { RunEnd } from "../engine/driver/run-end.ts";
import { settlesWithin, unlessAborted } from "../engine/driver/waiting.ts";
import { driveTab } from "./drive-tab.ts";
import type { RunStore } from "./store/run-store.ts";
import { RunWriter } from "./store/run-writer.ts";
import { accessTo } from "./tab-access.ts";
import type { TabSecrets } from "./tab-secrets.ts";
import { watchTab } from "./watch-tab.ts";

export interface RunPlan {
  /** Its `result` is the one that the task goes on with. */
  record: RunRecord;
  task: Task;
  secrets: TabSecrets;
  /** If they differ from the record's. */
  settings?: Settings;
  /** What was found before the run was resumed. */
  earlier?: RunResult;
  storedSteps?: number;
}

/** A Watch that is stopped judges the last key and takes its observer out of the page. */
const WATCH_WIND_DOWN_MS = 3_000;

/** One run, from its start until its last write. All that it stores or tells passes through its tab's secrets here. */
export class LiveRun {
  readonly writer: RunWriter;
  readonly #plan: RunPlan;
  readonly #broadcast: (event: WorkerEvent) => void;
  readonly #abort = new AbortController();
  readonly #beganAt: number;
  #taskToStore: Task | undefined;
  #waitingToAdvance: ((answer: unknown) => void)[] = [];

  constructor(plan: RunPlan, store: RunStore, broadcast: (event: WorkerEvent) => void) {
    const { record, task, secrets, storedSteps } = plan;
    secrets.remember(record.id, secretsOf(task));
    this.#plan = plan;
    this.#taskToStore = isResumable(task) && secretsOf(task).length === 0 ? task : undefined;
    this.#broadcast = broadcast;
    this.#beganAt = performance.now() - record.result.stats.durationMs;
    const warn = (warning: string): void => {
      if (!record.result.warnings.includes(warning)) record.result.warnings.push(warning);
    };
    this.writer = new RunWriter(store, { record: () => this.record, task: () => this.#taskToStore, warn }, storedSteps);
  }

  get record(): RunRecord {
    const { record, earlier, secrets } = this.#plan;
    if (record.status === "running") record.result.stats.durationMs = Math.round(performance.now() - this.#beganAt);
    const result = earlier ? withEarlier(record.result, earlier) : record.result;
    for (const { url } of [result, ...result.findings]) if (url) secrets.keepAddress(url);
    return { ...record, result: secrets.redact(result) };
  }

  end(reason: RunEnd): void {
    this.#abort.abort(reason);
  }

  advance(answer: unknown): void {
    delete this.#plan.record.pause;
    for (const wake of this.#waitingToAdvance.splice(0)) wake(answer);
  }

  /** Never rejects: whatever goes wrong is in the record. */
  async perform(): Promise<void> {
    const { record } = this.#plan;
    try {
      await this.#performTask();
    } catch (error) {
      if (!(error instanceof RunEnd)) console.error(error);
      const stoppedBecause = error instanceof RunEnd ? error.because : "error";
      Object.assign(record.result.stats, { stoppedBecause, cause: messageOf(error) });
    }
    this.end(new RunEnd("stopped", "The run has ended."));
    delete record.pause;
    // A task that was given up on may wake later, and must not change what was reported.
    const { result } = this.record;
    Object.assign(record, { result: structuredClone(result), status: "ended" });
  }

  async #performTask(): Promise<void> {
    const { record, task, secrets, settings = record.settings } = this.#plan;
    const { signal } = this.#abort;
    const context: RunContext = {
      tabId: record.tabId,
      access: accessTo(record.tabId),
      url: record.result.url,
      settings,
      signal,
      result: record.result,
      secrets,
      customRules: task.customRules,
      emit: (event) => this.#emit(event),
      advanced: () => unlessAborted(new Promise((resolve) => this.#waitingToAdvance.push(resolve)), signal),
    };
    // Such tasks are refused in Firefox. Saying so here keeps the debugger's code out of its package.
    if (!import.meta.env.FIREFOX && task.kind !== "watch") return driveTab(task, context, (reason) => this.end(reason));
    const watching = watchTab(context);
    await unlessAborted(watching, signal).finally(() => settlesWithin(WATCH_WIND_DOWN_MS, watching));
    signal.throwIfAborted();
  }

  #emit(whole: RunEvent): void {
    const { id, tabId, status } = this.#plan.record;
    if (status !== "running") return;
    // A team's own properties judge the same trace as ours. What they report comes back through here.
    const event = whole.type === "judge" ? whole : this.#plan.secrets.redact(whole);
    // A resumed run counts its steps from 0 again, and its timeline goes on from where it was.
    const offset = this.#plan.earlier ? (this.#plan.storedSteps ?? 0) : 0;
    const told =
      event.type === "step" ? { ...event, entry: { ...event.entry, index: event.entry.index + offset } } : event;
    if (told.type === "frontier" && this.#taskToStore?.kind === "explore")
      this.#taskToStore = { ...this.#taskToStore, frontier: told.frontier };
    if (told.type === "paused") this.#plan.record.pause = { next: told.next };
    if (told.type === "step") this.writer.addStep(told.entry);
    if (told.type === "finding" && told.evidence) this.writer.addEvidence(told.evidence);
    this.writer.writeSoon();
    this.#broadcast({ runId: id, tabId, ...told });
  }
}

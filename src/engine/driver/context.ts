import type { Rule } from "../../core/findings/finding.ts";
import type { RunResult } from "../../core/findings/result.ts";
import type { RunEvent } from "../../core/protocol/task.ts";
import type { Settings } from "../../core/settings/settings.ts";

/** What the worker lends a task for the length of one run. */
export interface RunContext {
  tabId: number;
  url: string;
  settings: Settings;
  /** Aborted, with a `RunEnd` as its reason, when the run must end. */
  signal: AbortSignal;
  /** The task keeps this current, so that however the run ends, what it found is kept. */
  result: RunResult;
  emit(event: RunEvent): void;
  /** Rules whose monitors the client runs. */
  customRules?: Rule[];
  /** Resolves at the next `advance` command, to its answer. */
  advanced(): Promise<unknown>;
}

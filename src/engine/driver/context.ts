import type { Rule } from "../../core/findings/finding.ts";
import type { RunResult } from "../../core/findings/result.ts";
import type { RunEvent } from "../../core/protocol/task.ts";
import type { Settings } from "../../core/settings/settings.ts";
import type { TabAccess } from "./tab-access.ts";

/** The texts that are secret in a run's tab. The worker redacts them from the result and from every event. */
export interface RunSecrets {
  readonly texts: readonly string[];
  /** Replaces what was known from this source, such as one document. */
  remember(source: string, texts: readonly string[]): void;
}

/** What the worker lends a task for the length of one run. */
export interface RunContext {
  tabId: number;
  access: TabAccess;
  url: string;
  settings: Settings;
  /** Aborted, with a `RunEnd` as its reason, when the run must end. */
  signal: AbortSignal;
  /** The task keeps this current, so that however the run ends, what it found is kept. */
  result: RunResult;
  secrets: RunSecrets;
  emit(event: RunEvent): void;
  /** Rules whose monitors the client runs. */
  customRules?: Rule[];
  /** Resolves at the next `advance` command, to its answer. */
  advanced(): Promise<unknown>;
}

import { joinChecks } from "../findings/checks.ts";
import type { RunResult } from "../findings/result.ts";
import type { Settings } from "../settings/settings.ts";
import type { RunRecord } from "./commands.ts";
import type { Task } from "./task.ts";

/** Other tasks may hold a password, so they are not stored. */
export const isResumable = ({ kind }: Task): boolean => ["explore", "check", "replay", "watch"].includes(kind);

/** The task that goes on with a stored run. Throws, with the reason, if nothing can. */
export function taskToResume(stored: StoredRun): Task {
  if (stored.record.status === "ended" && stored.record.result.stats.stoppedBecause === "complete") {
    throw new Error("That run is complete, so there is nothing to resume.");
  }
  if (!stored.task) throw new Error("That kind of run cannot be resumed. Start it again.");
  return stored.task;
}

/** A run is deterministic, so it goes over the same ground first. It gets that time on top of its budget. */
export const settingsToResume = ({ record: { settings, result } }: StoredRun): Settings => ({
  ...settings,
  budgetMs: settings.budgetMs + result.stats.durationMs,
  // Consent to write is for one run only.
  allowWrites: false,
  allowDestructive: false,
});

/** Keeps what the earlier part of a run found and this part has not found again, or not confirmed again. */
export function withEarlier(result: RunResult, earlier: RunResult): RunResult {
  const findings = new Map(earlier.findings.map((finding) => [finding.id, finding]));
  for (const finding of result.findings) {
    if (finding.tier === "violation" || findings.get(finding.id)?.tier !== "violation")
      findings.set(finding.id, finding);
  }
  const rules = new Map([...earlier.rules, ...result.rules].map((rule) => [rule.id, rule]));
  return {
    ...result,
    findings: [...findings.values()],
    rules: [...rules.values()],
    checks: joinChecks(earlier.checks, result.checks),
  };
}

export interface StoredRun {
  record: RunRecord;
  /** What `resume` does again. Absent for imported runs, and for tasks that may hold a password. */
  task?: Task;
  /** How many of its steps are stored. */
  timelineLength: number;
}

/** The gate's files: they are read before a run, so that a bad one costs nothing, and written after it. */
import { existsSync } from "node:fs";
import { EMPTY_BASELINE, printBaseline, readBaseline } from "../core/findings/gate/baseline.ts";
import { allTested, applyGate, type Policy } from "../core/findings/gate/gate.ts";
import { EMPTY_HISTORY, printHistory, readHistory, recordRun } from "../core/findings/gate/history.ts";
import { usesRatchet } from "../core/findings/gate/modes.ts";
import { updateBaseline } from "../core/findings/gate/update-baseline.ts";
import type { GatedReport } from "../core/findings/gated-report.ts";
import { checkWritable, readInput, writeOutput } from "./files.ts";
import type { GateOptions } from "./options.ts";

export async function loadPolicy(options: GateOptions): Promise<Policy> {
  const { properties, gate, bases, gateOverride: override, baseline, history } = options;
  const policy: Policy = { properties, gate, bases, override };
  if (usesRatchet(policy) && !history) throw new Error("Ratchet needs earlier runs. Name their file with --history.");
  if (options.updateBaseline) {
    if (!baseline) throw new Error("--update-baseline needs --baseline, to name the file.");
    checkWritable(baseline);
  } else if (baseline && !existsSync(baseline)) {
    throw new Error(`There is no baseline at ${baseline}. Make it with explore --update-baseline.`);
  }
  if (baseline)
    policy.baseline = existsSync(baseline) ? readBaseline(await readInput(baseline), baseline) : EMPTY_BASELINE;
  if (history) policy.history = existsSync(history) ? readHistory(await readInput(history), history) : EMPTY_HISTORY;
  return policy;
}

/**
 * Judges an exploration, and brings the baseline and the history up to date. Only a whole one counts for them: not a
 * shard, nor one that was stopped.
 */
export async function judgeAndRecord(ungated: GatedReport, policy: Policy, options: GateOptions): Promise<GatedReport> {
  const report = applyGate(ungated, policy);
  if (report.shard || report.runs.some(({ stats }) => stats.stoppedBecause === "stopped")) return report;
  if (options.history && policy.history) {
    await writeOutput(options.history, printHistory(recordRun(policy.history, report, new Date())));
  }
  if (!(options.updateBaseline && options.baseline && policy.baseline && allTested(report.runs))) return report;
  const baseline = updateBaseline(policy.baseline, report);
  await writeOutput(options.baseline, printBaseline(baseline));
  return applyGate(ungated, { ...policy, baseline });
}

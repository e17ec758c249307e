/** The gate's files: they are read before a run, so that a bad one costs nothing, and written after it. */
import { existsSync, realpathSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import path from "node:path";
import { type Baseline, EMPTY_BASELINE, printBaseline, readBaseline } from "../core/findings/gate/baseline.ts";
import { allTested, applyGate, type Policy } from "../core/findings/gate/gate.ts";
import { EMPTY_HISTORY, type History, printHistory, readHistory, recordRun } from "../core/findings/gate/history.ts";
import { usesRatchet } from "../core/findings/gate/modes.ts";
import { updateBaseline } from "../core/findings/gate/update-baseline.ts";
import type { GatedReport } from "../core/findings/gated-report.ts";
import { checkWritable, readInput, writeOutput } from "./files.ts";
import type { GateOptions } from "./options.ts";
import { withPresentNames } from "./page-names.ts";

const loadBaseline = async (file: string): Promise<Baseline> =>
  existsSync(file) ? withPresentNames(readBaseline(await readInput(file), file)) : EMPTY_BASELINE;

const loadHistory = async (file: string): Promise<History> =>
  existsSync(file) ? readHistory(await readInput(file), file) : EMPTY_HISTORY;

/** A lock whose holder was killed counts as stale after ten seconds, so the wait is longer than that. */
const LOCK_RETRIES = { retries: 300, minTimeout: 50, maxTimeout: 200, randomize: true };

/** Another run may have changed the file since this one read it, so `update` must read it again. */
async function whileLocked<T>(file: string, update: () => Promise<T>): Promise<T> {
  const { lock } = await import("proper-lockfile");
  await mkdir(path.dirname(file), { recursive: true });
  const release = await lock(existsSync(file) ? realpathSync(file) : file, { realpath: false, retries: LOCK_RETRIES });
  try {
    return await update();
  } finally {
    await release();
  }
}

/** Resolves to the baseline as it was written. */
export const changeBaseline = (file: string, change: (stored: Baseline) => Baseline): Promise<Baseline> =>
  whileLocked(file, async () => {
    const baseline = change(await loadBaseline(file));
    await writeOutput(file, printBaseline(baseline));
    return baseline;
  });

export async function loadPolicy(options: GateOptions): Promise<Policy> {
  const { properties, gate, bases, failOn, gateOverride: override, baseline, history } = options;
  const policy: Policy = { properties, gate, bases, failOn, override };
  if (usesRatchet(policy) && !history) throw new Error("Ratchet needs earlier runs. Name their file with --history.");
  if (options.updateBaseline) {
    if (!baseline) throw new Error("--update-baseline needs --baseline, to name the file.");
    checkWritable(baseline);
  } else if (baseline && !existsSync(baseline)) {
    throw new Error(`There is no baseline at ${baseline}. Make it with explore --update-baseline.`);
  }
  if (baseline) policy.baseline = await loadBaseline(baseline);
  if (history) policy.history = await loadHistory(history);
  return policy;
}

/**
 * Judges an exploration, and brings the baseline and the history up to date. Only a whole one counts for them: not a
 * shard, nor one that was stopped.
 */
export async function judgeAndRecord(ungated: GatedReport, policy: Policy, options: GateOptions): Promise<GatedReport> {
  const report = applyGate(ungated, policy);
  if (report.shard || report.runs.some(({ stats }) => stats.stoppedBecause === "stopped")) return report;
  const { history, baseline: file } = options;
  if (history) {
    await whileLocked(history, async () =>
      writeOutput(history, printHistory(recordRun(await loadHistory(history), report, new Date()))),
    );
  }
  if (!(options.updateBaseline && file && allTested(report.runs))) return report;
  const baseline = await changeBaseline(file, (stored) => updateBaseline(stored, report));
  return applyGate(ungated, { ...policy, baseline });
}

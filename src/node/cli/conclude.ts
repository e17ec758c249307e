import type { Finding } from "../../core/findings/finding.ts";
import type { GatedReport } from "../../core/findings/gated-report.ts";
import type { RunResult } from "../../core/findings/result.ts";
import { isComplete, isUntested } from "../../core/findings/verdict.ts";
import { summarize, unreachedIn } from "../../core/report/summary.ts";
import { describeEnding, describeReplay, oneLine } from "../../core/report/wording.ts";
import type { Outcome } from "../options.ts";
import { EXIT } from "./exit.ts";
import type { OutputFlags } from "./flags.ts";
import { writeOutputs } from "./outputs.ts";

interface Verdict {
  code: number;
  /** Why the run could not be judged. */
  causes: string[];
}

/** A cause often begins with the address already. */
export const describeFailure = (run: RunResult): string =>
  run.stats.cause?.includes(run.url)
    ? run.stats.cause
    : `${run.url} ${describeEnding(run).replace(/^(?=cut|stopped|incomplete)/, "was ")}`;

function verdictOf(report: GatedReport, requireComplete = false): Verdict {
  // With more shards than pages some have none, and `merge` still wants their reports.
  if (report.shard && report.runs.length === 0) return { code: EXIT.passed, causes: [] };
  const unfinished = report.runs.filter(
    (run) => isUntested(run) || run.stats.stoppedBecause === "stopped" || (requireComplete && !isComplete(run)),
  );
  if (unfinished.length > 0) return { code: EXIT.couldNotRun, causes: unfinished.map(describeFailure) };
  const { outcome, headline } = summarize(report);
  if (outcome !== "error") return { code: EXIT[outcome], causes: [] };
  const astray = report.runs.flatMap(unreachedIn).map((replay) => `${replay.findingId} ${describeReplay(replay)}`);
  return { code: EXIT.couldNotRun, causes: astray.length > 0 ? astray : [headline] };
}

/** Prints and writes the reports, and sets the exit code unless a signal has. */
export async function conclude(
  outcome: Outcome,
  flags: OutputFlags,
  { requireComplete, replayed }: { requireComplete?: boolean; replayed?: readonly Finding[] } = {},
): Promise<void> {
  await writeOutputs(outcome, flags, replayed);
  if (process.exitCode) return;
  const { code, causes } = verdictOf(outcome.report, requireComplete);
  for (const cause of causes) console.error(oneLine(`error: ${cause}`));
  process.exitCode = code;
}

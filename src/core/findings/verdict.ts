/**
 * What a run may claim. The panel, the CLI, MCP and the APIs all ask here, and `gate/absence.ts` applies the same rule
 * to one finding: good news needs evidence that the check ran and held.
 */
import { plural } from "../trace/plural.ts";
import { NOT_REACHED_AGAIN, type RunResult } from "./result.ts";

/** Why the run says nothing about its page, if it does not. Such a run never passes. */
export function whyUntested({ stats, coverage }: RunResult): string | undefined {
  const { stoppedBecause, cause = "", steps } = stats;
  if (stoppedBecause === "error" || (stoppedBecause === "stopped" && steps === 0)) return cause;
  if (stoppedBecause !== "budget") return undefined;
  if (steps === 0) return "The budget ran out before the first key.";
  return coverage?.exercised === 0 ? "The budget ran out before any control was exercised. Raise it." : undefined;
}

export const isUntested = (run: RunResult): boolean => whyUntested(run) !== undefined;

/** What kept the run from part of its page, if anything did. Such a run may pass, but is not shown as green. */
export function whyIncomplete(run: RunResult): string | undefined {
  const { stats, coverage } = run;
  if (isUntested(run)) return "it could not be tested";
  if (stats.stoppedBecause === "budget") return "its budget cut it short";
  if (stats.stoppedBecause === "stopped") return "it was stopped";
  // Only an exploration sets out to cover the page.
  if (!coverage) return undefined;
  if (stats.partlyLoaded) return "part of the page never loaded";
  if (coverage.behindWrites?.length) return "held writes kept it from part of the page";
  if (coverage.behindModal) return "no key closed the dialog that the page opens with";
  const lost = coverage.skipped.filter(({ reason }) => reason === NOT_REACHED_AGAIN).length;
  if (lost > 0) return `${plural(lost, "control")} could not be reached again`;
  return stats.axeCutShort ? "axe-core ran out of time" : undefined;
}

export const isComplete = (run: RunResult): boolean => whyIncomplete(run) === undefined;

/** How much the runs exercised, for a headline: "12 of 15 controls exercised". */
export function describeExtent(runs: readonly RunResult[]): string {
  const sum = (of: (run: RunResult) => number | undefined): number =>
    runs.reduce((total, run) => total + (of(run) ?? 0), 0);
  return runs.some(({ coverage }) => coverage)
    ? `${sum(({ coverage }) => coverage?.exercised)} of ${plural(
        sum(({ coverage }) => coverage?.seen),
        "control",
      )} exercised`
    : `${plural(
        sum(({ stats }) => stats.steps),
        "step",
      )} taken`;
}

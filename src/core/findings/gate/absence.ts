/** What it means that a run did not report a finding. */
import type { Finding } from "../finding.ts";
import type { AbsentFinding } from "../gated-report.ts";
import type { RunResult } from "../result.ts";
import { isAxeRule } from "./modes.ts";
import { idsOf } from "./reach.ts";

export type Absence = Pick<AbsentFinding, "status" | "reason">;

export const PAGE_NOT_RUN = "its page was not part of this run";

export const notExercised = (reason: string): Absence => ({ status: "not-exercised", reason });

/** A `check` or a replay ends "complete" too, but only an exploration has coverage. */
export const searchedFully = ({ stats, coverage }: RunResult): boolean =>
  stats.stoppedBecause === "complete" && coverage !== undefined;

function absenceIn(run: RunResult, { id, property }: Pick<Finding, "id" | "property">): Absence {
  const replay = run.replays?.find(({ findingId }) => findingId === id);
  if (!isAxeRule(property) && !run.rules.some((rule) => rule.id === property))
    return notExercised("its property is off");
  if (replay?.status === "fixed") return { status: "fixed" };
  if (replay) return notExercised(`its keys no longer lead there${replay.reason ? `: ${replay.reason}` : ""}`);
  if (!searchedFully(run)) return notExercised("the run did not search the whole page");
  if (isAxeRule(property) && run.stats.axeCutShort) return notExercised("axe-core ran out of time");
  const tally = run.properties[property];
  if (tally?.inconclusive && !tally.held) return notExercised("its property was inconclusive");
  return { status: "fixed" };
}

/** `runs` are those of its page, one for each viewport and colour scheme. It is fixed only if each of them says so. */
export function absenceOf(finding: Pick<Finding, "id" | "property">, runs: readonly RunResult[]): Absence {
  if (runs.length === 0) return notExercised(PAGE_NOT_RUN);
  return runs.map((run) => absenceIn(run, finding)).find(({ status }) => status !== "fixed") ?? { status: "fixed" };
}

export interface Comparison {
  /** Of the current run. */
  added: Finding[];
  remaining: Finding[];
  /** Of the previous run. */
  fixed: Finding[];
  notExercised: Finding[];
}

/** Two runs of one page. */
export function compareRuns(previous: RunResult, current: RunResult): Comparison {
  const before = new Set(previous.findings.map(({ id }) => id));
  const now = new Set(current.findings.flatMap(idsOf));
  const wasThere = (finding: Finding): boolean => idsOf(finding).some((id) => before.has(id));
  const gone = previous.findings.filter(({ id }) => !now.has(id));
  const isFixed = (finding: Finding): boolean => absenceIn(current, finding).status === "fixed";
  return {
    added: current.findings.filter((finding) => !wasThere(finding)),
    remaining: current.findings.filter(wasThere),
    fixed: gone.filter(isFixed),
    notExercised: gone.filter((finding) => !isFixed(finding)),
  };
}

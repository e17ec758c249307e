/** What it means that a run did not report a finding. It is fixed only if the same check ran on the same element. */

import { withoutNumbers } from "../../trace/hash.ts";
import { type Checks, hasKey, keyOf } from "../checks.ts";
import { conditionOfFinding } from "../condition.ts";
import type { Finding } from "../finding.ts";
import type { AbsentFinding, Setup } from "../gated-report.ts";
import type { RunResult } from "../result.ts";
import { describeTarget } from "../target.ts";
import { isAxeRule } from "./modes.ts";
import { hadProperty, idsOf, reachOf } from "./reach.ts";
import { activatedBy, withFormerIds } from "./renamed.ts";
import { setupChanges } from "./setup.ts";

export type Absence = Pick<AbsentFinding, "status" | "reason">;

/** The setup of the run that reported a finding, and of the one that did not. */
export interface Setups {
  before: Setup;
  now: Setup;
}

type Ids = ReadonlySet<string>;

export const PAGE_NOT_RUN = "its page was not part of this run";

export const notExercised = (reason: string): Absence => ({ status: "not-exercised", reason });

/** A `check` or a replay ends "complete" too, but only an exploration has coverage. */
export const searchedFully = ({ stats, coverage }: RunResult): boolean =>
  stats.stoppedBecause === "complete" && coverage !== undefined;

/** A repair may change an element's name or its place, so either will do. */
function isPresent({ target: { locator, name }, occurrences }: Finding, { seen, present }: Checks): boolean {
  const marks = [occurrences?.place ?? locator?.place, withoutNumbers(name)].filter(Boolean);
  return !locator || hasKey(seen, keyOf(locator.signature)) || marks.some((mark) => hasKey(present, keyOf(mark)));
}

/** Which properties are on has no bearing on where the others look. */
const scopeOf = ({ axe, disabled, ...scope }: Setup): Setup => scope;

/** A new wrapper gives an element another signature, and so its finding another id. */
const mayHaveMoved = ({ property, target: { role, name } }: Finding, { findings }: RunResult, earlier: Ids): boolean =>
  findings
    .filter((other) => !idsOf(other).some((id) => earlier.has(id)))
    .some((other) => other.property === property && other.target.role === role && other.target.name === name);

/** Why the run is no evidence that the finding is fixed, or nothing if it is. `earlier` were reported with it. */
function doubtOf(finding: Finding, run: RunResult, { before, now }: Setups, earlier: Ids): string | undefined {
  const { id, property, witness } = finding;
  const { checks, stats } = run;
  const instances = finding.occurrences?.instances ?? [];
  const isAxe = isAxeRule(property);
  if (!hadProperty(reachOf({ runs: [run], setup: now }), property)) return "its property is off";
  const replay = run.replays?.find(({ findingId }) => findingId === id);
  if (replay?.status === "fixed") return undefined;
  if (replay?.status === "still-fails") return "it still fails, and another finding tells of the cause";
  const unheld = instances.filter(({ check }) => !hasKey(checks?.held, check));
  if (instances.length > 0 && unheld.length === 0) return undefined;

  // The check did not hold on that very element, as it cannot where a repair has made it no longer apply.
  if (setupChanges(scopeOf(before), scopeOf(now)).length > 0) return "the run had other settings";
  if (hasKey(checks?.doubted, keyOf(id))) return "its check was inconclusive";
  if (finding.target.name && mayHaveMoved(finding, run, earlier)) return "a new finding may be the same one";
  if (isAxe && stats.axeCutShort) return "axe-core ran out of time";
  // axe-core also checks elements that the trace does not hold, and of the states after the load only a sample.
  const isThere = !checks || isAxe || isPresent(finding, checks);
  const wasTried = instances.length > 0 && unheld.every(({ step }) => hasKey(checks?.tried, step));
  if (isThere && wasTried && !replay && (!isAxe || witness.length === 0)) return undefined;
  if (replay) return `its keys no longer lead there${replay.reason ? `: ${replay.reason}` : ""}`;
  if (!searchedFully(run)) return "the run did not search the whole page";
  const condition = conditionOfFinding(finding);
  if (condition && !hasKey(checks?.conditions, condition)) return `the run did not check every state for ${condition}`;
  const unused = activatedBy(finding).find(({ signature }) => isUnused(signature, checks));
  if (unused) return `${describeTarget(unused)} was not pressed`;
  return isThere ? undefined : "its element was not in the page";
}

/** The run saw the control and left it alone. */
export const isUnused = (signature: string, checks: Pick<Checks, "seen" | "used"> | undefined): boolean =>
  hasKey(checks?.seen, keyOf(signature)) && !hasKey(checks?.used, keyOf(signature));

/** `runs` are those of its page, one for each viewport and colour scheme. It is fixed only if each of them says so. */
export function absenceOf(finding: Finding, runs: readonly RunResult[], setups: Setups, earlier: Ids): Absence {
  const doubts = runs.map((run) => doubtOf(finding, run, setups, earlier));
  const doubt = runs.length === 0 ? PAGE_NOT_RUN : doubts.find(Boolean);
  return doubt ? notExercised(doubt) : { status: "fixed" };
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
export function compareRuns(previous: RunResult, current: RunResult, setups: Setups): Comparison {
  const { findings } = withFormerIds(current, previous.findings);
  const before = new Set(previous.findings.map(({ id }) => id));
  const now = new Set(findings.flatMap(idsOf));
  const wasThere = (finding: Finding): boolean => idsOf(finding).some((id) => before.has(id));
  const gone = previous.findings.filter(({ id }) => !now.has(id));
  const fixed = gone.filter((finding) => !doubtOf(finding, current, setups, before));
  return {
    added: findings.filter((finding) => !wasThere(finding)),
    remaining: findings.filter(wasThere),
    fixed,
    notExercised: gone.filter((finding) => !fixed.includes(finding)),
  };
}

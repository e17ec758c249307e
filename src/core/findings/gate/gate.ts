import { isAtLeast } from "../../properties/severity.ts";
import { type Finding, severityOfFinding } from "../finding.ts";
import type { Gate, GateDecision, GatedReport } from "../gated-report.ts";
import type { RunResult } from "../result.ts";
import { describeReview, isDismissed } from "../review.ts";
import { describeTarget } from "../target.ts";
import { isUntested } from "../verdict.ts";
import { absenceOf, notExercised } from "./absence.ts";
import { type Baseline, findingOf, reviewOf } from "./baseline.ts";
import { EMPTY_HISTORY, HISTORY_LENGTH, type History, lastPassed } from "./history.ts";
import { type Modes, modeOf } from "./modes.ts";
import { idsOf, pageKey, reachOf, runsOn } from "./reach.ts";
import { withFormerIds } from "./renamed.ts";
import { changesSince, standingOf } from "./standing.ts";

export interface Policy extends Modes {
  baseline?: Baseline;
  history?: History;
}

function judge(finding: Finding, run: RunResult, report: GatedReport, policy: Policy): GateDecision {
  const standing = policy.baseline ? standingOf(finding, run, report, policy.baseline) : { fails: true };
  const { review } = finding;
  if (review && standing.status !== "ignored") {
    return { status: isDismissed(review) ? "ignored" : standing.status, fails: false, reason: describeReview(review) };
  }
  if (!standing.fails || finding.tier === "review") return { ...standing, fails: false };
  const spared = (reason: string): GateDecision => ({ ...standing, fails: false, reason });
  const mode = modeOf(finding.property, policy);
  if (mode === "report") return spared("reported only");
  if (policy.bases && !policy.bases.includes(finding.basis)) return spared(`its basis, ${finding.basis}, is not gated`);
  const severity = severityOfFinding(
    finding,
    run.rules.find(({ id }) => id === finding.property),
  );
  if (policy.failOn && !isAtLeast(severity, policy.failOn)) return spared(`it is less than ${policy.failOn}`);
  if (mode !== "ratchet") return standing;
  const passedAt = lastPassed(policy.history ?? EMPTY_HISTORY, finding, run, report);
  return passedAt
    ? { ...standing, fails: true, reason: `it passed on ${passedAt.slice(0, 10)}` }
    : spared(`it passed in none of the last ${HISTORY_LENGTH} runs`);
}

function withReviews(run: RunResult, baseline: Baseline | undefined): RunResult {
  if (!baseline) return run;
  const findings = run.findings.map(({ review: earlier, ...finding }) => {
    const review = reviewOf(baseline, finding);
    return review ? { ...finding, review } : finding;
  });
  return { ...run, findings };
}

/** Of two pages' judgements of one finding, the one that stands: whichever came first, it is the same. */
export function stricter(a: GateDecision | undefined, b: GateDecision): GateDecision {
  const rank = ({ fails, status, reason }: GateDecision): string =>
    `${Number(fails)} ${Number(status === "new")} ${reason ?? ""}`;
  return a && rank(a) >= rank(b) ? a : b;
}

function absentEntries(baseline: Baseline, report: GatedReport): Gate["absent"] {
  const reported = new Set(report.runs.flatMap(({ findings }) => findings.flatMap(idsOf)));
  const changed = changesSince(baseline, report).length > 0;
  const setups = { before: baseline.setup, now: report.setup ?? baseline.setup };
  const known = new Set(baseline.findings.map(({ id }) => id));
  return baseline.findings
    .filter(({ id }) => !reported.has(id))
    .map((entry) => {
      const [page = ""] = entry.pages;
      const absence = absenceOf(findingOf(entry, page), runsOn(page, report.runs), setups, known);
      const doubtful = changed && absence.status === "fixed";
      const { id, property, target } = entry;
      return {
        id,
        property,
        target: describeTarget(target),
        ...(doubtful ? notExercised("the setup changed") : absence),
      };
    });
}

/** A run that tested nothing is never green. */
export const allTested = (runs: readonly RunResult[]): boolean => runs.length > 0 && !runs.some(isUntested);

/** No mode or baseline excuses a journey that is blocked. */
export const passes = (runs: readonly RunResult[], findings: Gate["findings"]): boolean =>
  allTested(runs) &&
  runs.every(({ journey }) => journey?.status !== "blocked") &&
  !Object.values(findings).some(({ fails }) => fails);

/** Decides which findings fail the run, and drops those of properties that are off. Every format reads the result. */
export function applyGate(ungated: GatedReport, policy: Policy): GatedReport & { gate: Gate } {
  const isOn = (property: string): boolean => modeOf(property, policy) !== "off";
  const { baseline } = policy;
  const runs = ungated.runs.map((run) => {
    const page = pageKey(run.url);
    const known = baseline?.findings.filter(({ pages }) => pages.includes(page)).map((entry) => findingOf(entry, page));
    const findings = run.findings.filter(({ property }) => isOn(property));
    const rules = run.rules.filter(({ id }) => isOn(id));
    return withReviews(withFormerIds({ ...run, findings, rules }, known ?? []), baseline);
  });
  const report = { ...ungated, runs };
  const findings: Gate["findings"] = {};
  for (const run of runs) {
    for (const finding of run.findings) {
      findings[finding.id] = stricter(findings[finding.id], judge(finding, run, report, policy));
    }
  }
  const checked = reachOf(report).properties;
  const gate = {
    passed: passes(runs, findings),
    findings,
    absent: baseline ? absentEntries(baseline, report) : [],
    setupChanges: changesSince(baseline, report),
    removedProperties: (allTested(runs) && baseline?.properties.filter((id) => !checked.includes(id))) || [],
  };
  return { ...report, gate };
}

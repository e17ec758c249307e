import type { Finding } from "../finding.ts";
import type { Gate, GateDecision, GatedReport } from "../gated-report.ts";
import { isUntested, type RunResult } from "../result.ts";
import { describeTarget } from "../target.ts";
import { absenceOf, notExercised } from "./absence.ts";
import { type Baseline, ignoreOf } from "./baseline.ts";
import { EMPTY_HISTORY, HISTORY_LENGTH, type History, lastPassed } from "./history.ts";
import { type Modes, modeOf } from "./modes.ts";
import { gotAsFarAs, hadProperty, idsOf, pageKey, reachOf, runsOn } from "./reach.ts";
import { setupChanges } from "./setup.ts";

export interface Policy extends Modes {
  baseline?: Baseline;
  history?: History;
}

type Standing = Omit<GateDecision, "fails">;

/** A baseline that only holds ignores has seen no run, so there is no setup to differ from. */
const changesSince = (baseline: Baseline | undefined, { setup }: GatedReport): string[] =>
  baseline && setup && Object.keys(baseline.pages).length > 0 ? setupChanges(baseline.setup, setup) : [];

function standingOf(finding: Finding, run: RunResult, report: GatedReport, baseline: Baseline): Standing {
  const ignore = ignoreOf(baseline, finding);
  if (ignore) return { status: "ignored", reason: ignore.reason };
  const entry = baseline.findings.find(({ id }) => idsOf(finding).includes(id));
  // "Seen once" is what a slow runner makes of a violation. Any other review finding that turns violation got worse.
  const worse = entry?.tier === "review" && entry.confirmation !== "seen-once" && finding.tier === "violation";
  if (entry && !worse) return { status: "known" };
  const extents = Object.values(baseline.pages);
  if (extents.length === 0) return { status: "new" };
  if (changesSince(baseline, report).length > 0) return { status: "setup-changed" };
  if (!hadProperty(baseline, finding.property)) {
    return { status: "setup-changed", reason: "the baseline was made without this property" };
  }
  const beyond =
    pageKey(run.url) in baseline.pages
      ? !gotAsFarAs(finding, run, baseline)
      : "crawl" in baseline.setup && extents.some((extent) => extent !== "complete");
  return beyond && !worse
    ? { status: "newly-reached", reason: "the baseline's run was cut short before it got here" }
    : { status: "new" };
}

function judge(finding: Finding, run: RunResult, report: GatedReport, policy: Policy): GateDecision {
  const standing = policy.baseline ? standingOf(finding, run, report, policy.baseline) : {};
  const accepted = ["ignored", "known", "newly-reached"].includes(standing.status ?? "");
  if (accepted || finding.tier === "review") return { ...standing, fails: false };
  const spared = (reason: string): GateDecision => ({ ...standing, fails: false, reason });
  const mode = modeOf(finding.property, policy);
  if (mode === "report") return spared("reported only");
  if (policy.bases && !policy.bases.includes(finding.basis)) return spared(`its basis, ${finding.basis}, is not gated`);
  if (mode !== "ratchet") return { ...standing, fails: true };
  const passedAt = lastPassed(policy.history ?? EMPTY_HISTORY, finding, run, report);
  return passedAt
    ? { ...standing, fails: true, reason: `it passed on ${passedAt.slice(0, 10)}` }
    : spared(`it passed in none of the last ${HISTORY_LENGTH} runs`);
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
  return baseline.findings
    .filter(({ id }) => !reported.has(id))
    .map((entry) => {
      const absence = absenceOf(entry, runsOn(entry.pages[0] ?? "", report.runs));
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
  const runs = ungated.runs.map((run) => ({
    ...run,
    findings: run.findings.filter(({ property }) => isOn(property)),
    rules: run.rules.filter(({ id }) => isOn(id)),
  }));
  const report = { ...ungated, runs };
  const findings: Gate["findings"] = {};
  for (const run of runs) {
    for (const finding of run.findings) {
      findings[finding.id] = stricter(findings[finding.id], judge(finding, run, report, policy));
    }
  }
  const { baseline } = policy;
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

/** The phrases that every format shares. */

import { criteriaOf, type Finding, type Rule } from "../findings/finding.ts";
import type { AbsentFinding, GateDecision } from "../findings/gated-report.ts";
import type { ReplayOutcome, RunResult } from "../findings/result.ts";
import { describeExtent, isComplete, whyIncomplete, whyUntested } from "../findings/verdict.ts";
import { describeJourney } from "../journey/wording.ts";
import { describeAction, type WitnessAction } from "../trace/action.ts";
import { plural } from "../trace/plural.ts";
import { nameOf } from "./steps.ts";

export const NOT_CONFORMANCE = "Automated checks find only some faults: a clean run does not show WCAG conformance.";

/** In a transcript, where a screen reader would say nothing. */
export const SILENCE = "(silence)";

/** Each action in words, with repeats folded: ["Tab ×3", "Enter"]. */
export function witnessPhrases(witness: readonly WitnessAction[]): string[] {
  const phrases: { text: string; times: number }[] = [];
  for (const text of witness.map(describeAction)) {
    const last = phrases.at(-1);
    if (last?.text === text) last.times++;
    else phrases.push({ text, times: 1 });
  }
  return phrases.map(({ text, times }) => (times > 1 ? `${text} ×${times}` : text));
}

export const describeWitness = (witness: readonly WitnessAction[]): string =>
  witnessPhrases(witness).join(", ") || "none: it shows on load";

const BASES: Record<Finding["basis"], string> = {
  wcag: "WCAG",
  aria: "WAI-ARIA",
  apg: "ARIA Authoring Practices",
  "best-practice": "Best practice",
  journey: "Journey",
};

/** Only a `wcag` basis is a failure of its criteria; the others are related to them. */
export function describeBasis(finding: Pick<Finding, "basis" | "wcag">, rule: Rule | undefined): string {
  const criteria = criteriaOf(finding, rule).join(", ");
  if (!criteria) return BASES[finding.basis];
  return finding.basis === "wcag" ? `WCAG ${criteria}` : `${BASES[finding.basis]}; related to WCAG ${criteria}`;
}

/** "known", "ignored: a vendor's widget", or nothing for a finding that no baseline or mode bears on. */
export const describeJudgement = ({ status, reason }: GateDecision): string =>
  [status?.replace("-", " "), reason].filter(Boolean).join(": ");

export const describeAbsent = ({ status, property, target, reason }: AbsentFinding): string =>
  `${status === "fixed" ? "Fixed" : "Not exercised this time"}: ${property} on ${target}${reason ? ` (${reason})` : ""}`;

export function describeReplay({ status, step, reason }: ReplayOutcome): string {
  if (status === "still-fails") return "still fails";
  if (status === "fixed") return reason ? `did not recur: ${reason}` : "fixed";
  return `could not be reached${step ? ` at step ${step}` : ""}${reason ? `: ${reason}` : ""}`;
}

const ENDINGS: Record<RunResult["stats"]["stoppedBecause"], string> = {
  complete: "complete",
  budget: "cut short by its budget",
  stopped: "stopped",
  error: "could not be tested",
};

export function describeEnding(run: RunResult): string {
  const { stats, journey } = run;
  if (stats.stoppedBecause === "complete" && !isComplete(run)) return `incomplete: ${whyIncomplete(run)}`;
  const untested = stats.stoppedBecause === "budget" && whyUntested(run);
  if (untested) return `${ENDINGS.error}: ${untested}`;
  return `${journey?.status === "blocked" ? "blocked" : ENDINGS[stats.stoppedBecause]}${stats.cause ? `: ${stats.cause}` : ""}`;
}

/** What a run did, in one line. */
export function describeRun(run: RunResult): string {
  const { stats, coverage } = run;
  return [
    `${plural(stats.steps, "step")} in ${(stats.durationMs / 1000).toFixed(1)} s`,
    coverage && describeExtent([run]),
    coverage?.sampled && `${coverage.sampled} like them left alone`,
    coverage?.skipped.length && `${coverage.skipped.length} skipped`,
    describeEnding(run),
  ]
    .filter(Boolean)
    .join(", ");
}

const NAMED_CONTROLS = 5;

/** Empty if there are none. */
export function describeControlsBehindWrites({ coverage }: RunResult): string {
  const controls = coverage?.behindWrites ?? [];
  const more = controls.length > NAMED_CONTROLS ? ` and ${controls.length - NAMED_CONTROLS} more` : "";
  return controls.slice(0, NAMED_CONTROLS).map(nameOf).join(", ") + more;
}

function describeBehindWrites(run: RunResult): string[] {
  const controls = describeControlsBehindWrites(run);
  if (!controls) return [];
  return [
    `What follows ${controls} is untested: the page waited for a write that was held back. If it is safe, name it with --allow-request.`,
  ];
}

/** What a reader must know to trust a run: limits met, and writes held back. */
export const runCaveats = (run: RunResult): string[] => [
  ...(run.journey ? describeJourney(run.journey) : []),
  ...run.warnings,
  ...run.blocked.map(({ method, endpoint, count }) => `Held back ${plural(count, "write")}: ${method} ${endpoint}`),
  ...describeBehindWrites(run),
  ...(run.startUpWrites ?? []).map(
    ({ method, endpoint, count }) => `Opening the page made ${plural(count, "write")}: ${method} ${endpoint}`,
  ),
];

/** Tells apart two runs of one page. */
export function runLabel(run: RunResult, runs: readonly RunResult[]): string {
  if (!runs.some((other) => other !== run && other.url === run.url)) return run.url;
  const variant = [run.viewport && `${run.viewport.width}×${run.viewport.height}`, run.colorScheme].filter(Boolean);
  return variant.length > 0 ? `${run.url} (${variant.join(", ")})` : run.url;
}

/**
 * Control characters drive terminals and break XML, and direction overrides disguise what follows them. In a CI log,
 * `##[error]`, `##vso[…]` and `##teamcity[…]` are commands anywhere in a line, and `::error::` is one at its start.
 */
export const oneLine = (text: string): string =>
  text
    .replace(/[\t-\r\u0085\u2028\u2029]+/g, " ")
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, "\ufffd")
    .replace(/##(?=\w*\[)/g, "## ")
    .replace(/^(\s*:)(?=:.*::)/, "$1 ");

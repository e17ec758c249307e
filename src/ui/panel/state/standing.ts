/** Where each finding of a run stands now, given the run before it, the replays since, and the baseline. */

import type { Finding } from "../../../core/findings/finding.ts";
import { type Comparison, compareRuns } from "../../../core/findings/gate/absence.ts";
import { type Baseline, ignoreOf, reviewOf } from "../../../core/findings/gate/baseline.ts";
import { idsOf, pageKey } from "../../../core/findings/gate/reach.ts";
import { setupOf } from "../../../core/findings/gate/setup.ts";
import type { ReplayOutcome } from "../../../core/findings/result.ts";
import { isDismissed, type Review } from "../../../core/findings/review.ts";
import { isUntested } from "../../../core/findings/verdict.ts";
import { matchesRedacted } from "../../../core/privacy/marks.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { capitalise } from "../../../core/trace/describe.ts";
import { siteOf } from "../../../extension/preferences.ts";
import { type Listed, listFindings, type Mark } from "../../finding/listing.ts";

export interface Replay {
  run: RunRecord;
  outcome: ReplayOutcome;
}

export interface Standing extends Listed {
  /** The run that found it. */
  run: RunRecord;
  /** The run that holds its best evidence. */
  evidenceRunId: string;
  lastReplay?: Replay;
  ignoredBecause?: string;
}

const REPLAY_MARKS: Record<ReplayOutcome["status"], Mark> = {
  "still-fails": { text: "Still fails", tone: "bad" },
  fixed: { text: "Fixed", tone: "good" },
  unreachable: { text: "Not reached", tone: "neutral" },
};

/** It has not yet happened from a fresh load. */
export const isUnconfirmed = ({ confirmation }: Finding): boolean =>
  confirmation === "seen-once" || confirmation === "in-place";

/** It is neither fixed nor ignored. */
export const isOpen = ({ section }: Standing): boolean => section === "violation" || section === "review";

/** Where its witness begins. */
export const startOf = ({ finding, run }: Standing): string => finding.url ?? run.result.url;

const isOnSamePage = ({ result: a }: RunRecord, { result: b }: RunRecord): boolean =>
  siteOf(a.url) === siteOf(b.url) && pageKey(a.url) === pageKey(b.url);

/** One that was stopped at once has only loaded the page. */
const hasTested = ({ result }: RunRecord): boolean =>
  !isUntested(result) && !(result.stats.stoppedBecause === "stopped" && result.coverage?.exercised === 0);

/** The last exploration of the same page that tested something. `records` are newest first. */
export function previousRun(run: RunRecord, records: readonly RunRecord[]): RunRecord | undefined {
  if (run.kind !== "explore") return undefined;
  return records.find(
    (other) =>
      other.kind === "explore" && other.startedAt < run.startedAt && hasTested(other) && isOnSamePage(other, run),
  );
}

export const comparisonOf = (previous: RunRecord, run: RunRecord): Comparison =>
  compareRuns(previous.result, run.result, { before: setupOf(previous.settings, {}), now: setupOf(run.settings, {}) });

/** Ids are the same on every page. Where a replay loads none, the user has said that the open one is the finding's. */
const beganAt = ({ settings, result }: RunRecord, url: string): boolean =>
  settings.fromHere || matchesRedacted(pageKey(result.url), pageKey(url));

/** It was stopped before it had an answer, and leaves nothing to tell. */
const wasCalledOff = ({ result }: RunRecord, { status }: ReplayOutcome): boolean =>
  result.stats.stoppedBecause === "stopped" && status === "unreachable" && result.warnings.length === 0;

function afterReplay(standing: Standing, replay: RunRecord): Standing {
  const { finding } = standing;
  const outcome = replay.result.replays?.find(({ findingId }) => findingId === finding.id);
  if (!outcome || wasCalledOff(replay, outcome)) return standing;
  const lastReplay = { run: replay, outcome };
  const again = replay.result.findings.find((other) => idsOf(other).includes(finding.id));
  const surer = again && isUnconfirmed(finding) && !isUnconfirmed(again);
  const shorter = again && again.tier === finding.tier && again.witness.length < finding.witness.length;
  if (!surer && !shorter) return { ...standing, lastReplay };
  // The replay's keys and evidence hold the text that the user supplied, which must stay out of exports.
  if (finding.witness.some((action) => "typed" in action)) {
    return { ...standing, lastReplay, finding: { ...finding, tier: again.tier, confirmation: again.confirmation } };
  }
  return { ...standing, lastReplay, finding: { ...again, url: again.url ?? finding.url }, evidenceRunId: replay.id };
}

/** What was only ever seen once may be gone by chance. */
const markOf = ({ status }: ReplayOutcome, { confirmation }: Finding): Mark =>
  status === "fixed" && confirmation === "seen-once" ? { text: "Did not recur", tone: "good" } : REPLAY_MARKS[status];

const reviewMark = ({ decision, by }: Review): Mark => ({
  text: `${capitalise(decision)}${by === "model" ? " by a model" : ""}`,
  tone: decision === "accepted" && by === "person" ? "bad" : "neutral",
});

function placed(standing: Standing, baseline: Baseline): Standing {
  const { lastReplay } = standing;
  // An imported finding may bring its judgement with it.
  const brought = standing.finding.tier === "review" ? standing.finding.review : undefined;
  const review = reviewOf(baseline, standing.finding) ?? brought;
  const finding = { ...standing.finding, review };
  const ignoredBecause = ignoreOf(baseline, finding)?.reason;
  const marks = lastReplay ? [markOf(lastReplay.outcome, finding)] : [...standing.marks];
  if (baseline.findings.some(({ id }) => idsOf(finding).includes(id))) marks.push({ text: "Known", tone: "neutral" });
  if (review) marks.push(reviewMark(review));
  const fixed = lastReplay ? lastReplay.outcome.status === "fixed" : standing.section === "fixed";
  const section = fixed ? "fixed" : ignoredBecause || isDismissed(review) ? "ignored" : finding.tier;
  return { ...standing, finding, marks, ignoredBecause, section };
}

const standingsIn = (run: RunRecord, findings = run.result.findings): Standing[] =>
  listFindings(findings, run.result.rules).map((item) => ({ ...item, run, evidenceRunId: run.id }));

export function standingsOf(
  run: RunRecord,
  records: readonly RunRecord[],
  baselineOf: (finding: Finding, run: RunRecord) => Baseline,
): Standing[] {
  const previous = previousRun(run, records);
  const comparison = previous && comparisonOf(previous, run);
  const found = standingsIn(run).map(
    (item): Standing =>
      comparison?.added.some(({ id }) => id === item.finding.id)
        ? { ...item, marks: [{ text: "New", tone: "neutral" }] }
        : item,
  );
  const gone = comparison && run.status === "ended" ? standingsIn(previous, comparison.fixed) : [];
  // Until it ends, a replay's outcome is only the "not reached" that it would have if it were cut short.
  const replays = records
    .filter(({ kind, status, startedAt }) => kind === "replay" && status !== "running" && startedAt > run.startedAt)
    .reverse();
  // Ids are the same on every host, so only an imported run, which has no site of its own, takes any site's replays.
  const replaysOf = (item: Standing): RunRecord[] =>
    replays
      .filter(({ result }) => run.kind === "imported" || siteOf(result.url) === siteOf(startOf(item)))
      .filter((replay) => beganAt(replay, startOf(item)));
  return [...found, ...gone.map((item): Standing => ({ ...item, section: "fixed", marks: [REPLAY_MARKS.fixed] }))].map(
    (item) => placed(replaysOf(item).reduce(afterReplay, item), baselineOf(item.finding, item.run)),
  );
}

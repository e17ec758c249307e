import { describeExtent, isComplete, isUntested, whyUntested } from "../../../core/findings/verdict.ts";
import { describeJourney } from "../../../core/journey/wording.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { describeReplay } from "../../../core/report/wording.ts";
import { plural } from "../../../core/trace/plural.ts";
import type { Section } from "../../finding/listing.ts";
import { baselineOf } from "../state/baseline.ts";
import { records } from "../state/records.ts";
import { standingsOf } from "../state/standing.ts";

const KINDS: Record<RunRecord["kind"], [name: string, doing: string]> = {
  explore: ["Explore", "Exploring"],
  check: ["Check", "Checking"],
  replay: ["Replay", "Replaying"],
  transcript: ["Transcript", "Reading"],
  snapshot: ["Snapshot", "Taking a snapshot"],
  journey: ["Journey", "Following the journey"],
  browse: ["Browse", "Browsing"],
  watch: ["Watch", "Watching"],
  imported: ["Import", "Importing"],
};

export const nameOf = ({ kind }: RunRecord): string => KINDS[kind][0];

export const doingOf = ({ kind }: RunRecord): string => KINDS[kind][1];

/** Of the run's own findings, as they stand after the replays since. */
export function tallyOf(run: RunRecord): Record<Section, number> {
  const tally = { violation: 0, review: 0, fixed: 0, ignored: 0 };
  for (const item of standingsOf(run, records.value, baselineOf)) if (item.run === run) tally[item.section]++;
  return tally;
}

export function countFindings(run: RunRecord): string {
  const { violation, review, fixed, ignored } = tallyOf(run);
  const violations = violation ? plural(violation, "violation") : "No violations";
  return [violations, review && `${review} to review`, fixed && `${fixed} fixed`, ignored && `${ignored} ignored`]
    .filter(Boolean)
    .join(", ");
}

/** How far a run got, in a word or two. */
export function outcomeOf({ kind, status, result }: RunRecord): string {
  if (status !== "ended") return status;
  const { stoppedBecause } = result.stats;
  if (result.journey && stoppedBecause === "complete") return result.journey.status;
  if (kind === "watch" && stoppedBecause === "stopped") return "ended";
  return {
    complete: isComplete(result) ? "complete" : "incomplete",
    budget: "out of time",
    stopped: "stopped",
    error: "failed",
  }[stoppedBecause];
}

export const describeStart = (run: RunRecord): string => `${doingOf(run)}.`;

export const describeBrokenReplay = (cause = ""): string => `The replay did not finish. ${cause}`.trim();

function describeResult(run: RunRecord): string {
  const { replays, stats } = run.result;
  const cause = stats.cause ? ` ${stats.cause}` : "";
  if (run.kind === "replay") {
    const [outcome] = replays ?? [];
    if (!outcome || (cause && outcome.status === "unreachable")) return describeBrokenReplay(stats.cause);
    return `The finding ${outcome.status === "fixed" && !outcome.reason ? "no longer fails" : describeReplay(outcome).replace(/\.$/, "")}.`;
  }
  if (run.result.journey) return `${describeJourney(run.result.journey).join(" ")} ${countFindings(run)}.`;
  if (stats.stoppedBecause === "error") return `${nameOf(run)} failed.${cause}`;
  if (stats.stoppedBecause === "budget" && isUntested(run.result))
    return `${nameOf(run)} failed. ${whyUntested(run.result)}`;
  const extent = run.result.coverage ? ` ${describeExtent([run.result])}.` : "";
  return `${nameOf(run)} ${outcomeOf(run)}. ${countFindings(run)}.${extent}`;
}

export const describeHeldReplay = (run: RunRecord): string =>
  `${describeResult(run)} The page stays as it is, guarded, until you press Done or use the page.`;

/** A warning may mean that data was changed, and its banner is not spoken. */
export function describeEnd(run: RunRecord): string {
  const { length } = run.result.warnings;
  return `${describeResult(run)}${length > 0 ? ` ${plural(length, "warning")}.` : ""}`;
}

export const timeOf = ({ startedAt }: RunRecord): string =>
  new Date(startedAt).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export const addressOf = ({ result }: RunRecord): string => result.url.replace(/^https?:\/\//, "");

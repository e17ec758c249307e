import type { Finding } from "../../findings/finding.ts";
import { describeJourney } from "../../journey/wording.ts";
import { describeReplay, plural } from "../../report/wording.ts";
import type { RunRecord } from "../../run/protocol.ts";

const KINDS: Record<RunRecord["kind"], [name: string, doing: string]> = {
  explore: ["Explore", "Exploring"],
  check: ["Check", "Checking"],
  replay: ["Replay", "Replaying"],
  transcript: ["Transcript", "Reading"],
  journey: ["Journey", "Following the journey"],
  browse: ["Browse", "Browsing"],
  watch: ["Watch", "Watching"],
  imported: ["Import", "Importing"],
};

export const nameOf = ({ kind }: RunRecord): string => KINDS[kind][0];

export const doingOf = ({ kind }: RunRecord): string => KINDS[kind][1];

export function countFindings(findings: readonly Finding[]): string {
  const violations = findings.filter(({ tier }) => tier === "violation").length;
  const review = findings.length - violations;
  return `${violations ? plural(violations, "violation") : "No violations"}${review ? `, ${review} to review` : ""}`;
}

/** How far a run got, in a word or two. */
export function outcomeOf({ kind, status, result }: RunRecord): string {
  if (status !== "ended") return status;
  const { stoppedBecause } = result.stats;
  if (result.journey && stoppedBecause === "complete") return result.journey.status;
  if (kind === "watch" && stoppedBecause === "stopped") return "ended";
  return { complete: "complete", budget: "out of time", stopped: "stopped", error: "failed" }[stoppedBecause];
}

export const describeStart = (run: RunRecord): string => `${doingOf(run)}.`;

export function describeEnd(run: RunRecord): string {
  const { findings, replays, stats } = run.result;
  const cause = stats.cause ? ` ${stats.cause}` : "";
  if (run.kind === "replay") {
    const [outcome] = replays ?? [];
    if (!outcome) return `The replay did not finish.${cause}`;
    return `The finding ${outcome.status === "fixed" ? "no longer fails" : describeReplay(outcome).replace(/\.$/, "")}.`;
  }
  if (run.result.journey) return `${describeJourney(run.result.journey).join(" ")} ${countFindings(findings)}.`;
  if (stats.stoppedBecause === "error") return `${nameOf(run)} failed.${cause}`;
  return `${nameOf(run)} ${outcomeOf(run)}. ${countFindings(findings)}.`;
}

export const timeOf = ({ startedAt }: RunRecord): string =>
  new Date(startedAt).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export const addressOf = ({ result }: RunRecord): string => result.url.replace(/^https?:\/\//, "");

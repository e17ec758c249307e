import { type Entry, entriesOf } from "../findings/entries.ts";
import type { Finding } from "../findings/finding.ts";
import type { Gate, GateDecision, GatedReport } from "../findings/gated-report.ts";
import { type FindingGroup, groupFindings } from "../findings/group.ts";
import type { ReplayOutcome, RunResult } from "../findings/result.ts";
import { describeExtent, isComplete, isUntested, whyIncomplete } from "../findings/verdict.ts";
import { plural } from "../trace/plural.ts";
import { describeCause, fixOf } from "./cause-wording.ts";
import { describeSteps } from "./steps.ts";
import {
  describeAbsent,
  describeBasis,
  describeJudgement,
  describeReplay,
  describeWitness,
  runCaveats,
} from "./wording.ts";

export interface JudgedGroup extends FindingGroup {
  judgement: GateDecision;
}

/** A report as every format tells it. */
export interface Summary {
  tool: GatedReport["tool"];
  runs: RunResult[];
  /** Those that fail the run come first. */
  groups: JudgedGroup[];
  /** The same findings by cause, the worst first. */
  entries: Entry<JudgedGroup>[];
  gate: Gate | undefined;
  outcome: "passed" | "failed" | "error";
  /** Every run got to the end of its page. A report that passed is shown as green only then. */
  complete: boolean;
  /** What was found, and how much was exercised. */
  headline: string;
  /** What the comparison with the baseline shows besides the findings. */
  baselineNotes: string[];
}

/** Without a gate, every violation fails the run. */
export const judgementOf = ({ id, tier }: Finding, gate: Gate | undefined): GateDecision =>
  gate?.findings[id] ?? { fails: tier === "violation" };

/** The baseline has it, so reports mention it and leave out its details. */
export const isInBaseline = ({ status }: GateDecision): boolean => status === "known" || status === "ignored";

/** An exploration goes on to search for what its known witnesses missed. A replay has nothing else to go by. */
export const unreachedIn = ({ replays = [], coverage }: RunResult): ReplayOutcome[] =>
  coverage ? [] : replays.filter(({ status }) => status === "unreachable");

function describeCoverage(runs: readonly RunResult[]): string {
  const tested = runs.filter((run) => !isUntested(run));
  if (tested.length === 0) return "";
  const gaps = tested.flatMap((run) => whyIncomplete(run) ?? []);
  const gap = runs.length === 1 ? gaps[0] : gaps.length > 0 && `${gaps.length} of ${runs.length} runs did not finish`;
  return ` ${describeExtent(tested)}${gap ? `; incomplete: ${gap}` : ""}.`;
}

/** What fails the run, then other violations, then what is for review, and last what is ignored. */
function partOf({ finding, judgement }: JudgedGroup): [number, string] {
  const rank = judgement.fails ? 0 : judgement.status === "ignored" ? 3 : finding.tier === "violation" ? 1 : 2;
  return [rank, `${finding.tier} ${describeJudgement(judgement)}`];
}

export function summarize(report: GatedReport): Summary {
  const { tool, runs, gate, leftOut } = report;
  const groups = groupFindings(runs)
    .map((group) => ({
      ...group,
      judgement: judgementOf(group.finding, gate),
    }))
    .sort((a, b) => Number(b.judgement.fails) - Number(a.judgement.fails));
  const untested = runs.filter(isUntested).length;
  const unreached = runs.flatMap(unreachedIn).length;
  const blocked = runs.filter(({ journey }) => journey?.status === "blocked").length;
  const failing = groups.filter(({ judgement }) => judgement.fails).length;
  const violations = groups.filter(({ finding }) => finding.tier === "violation").length;
  const headline = [
    violations > 0
      ? plural(violations, "violation")
      : untested < runs.length && !unreached
        ? `No violations ${leftOut ? "in this report" : "found"}`
        : "",
    failing !== violations && `${failing || "none"} failing the run`,
    groups.length > violations && `${groups.length - violations} to review`,
    leftOut &&
      `${plural(leftOut.findings, "finding")} left out${leftOut.ignored ? ` (${leftOut.ignored} ignored)` : ""}`,
    blocked > 0 && `${plural(blocked, "journey")} blocked`,
    unreached > 0 && `${plural(unreached, "finding")} could not be reached`,
    untested > 0 && `${plural(untested, "page")} could not be tested`,
  ];
  const baselineNotes = [
    ...(gate?.setupChanges.map((change) => `Setup changed: ${change}`) ?? []),
    ...(gate?.removedProperties.length ? [`No longer checked: ${gate.removedProperties.join(", ")}`] : []),
    ...(gate?.absent.map(describeAbsent) ?? []),
  ];
  return {
    tool,
    runs,
    groups,
    entries: entriesOf(groups, partOf),
    gate,
    outcome:
      untested > 0 || runs.length === 0
        ? "error"
        : failing + blocked > 0
          ? "failed"
          : unreached > 0
            ? "error"
            : "passed",
    complete: runs.every(isComplete),
    headline: `${headline.filter(Boolean).join(", ") || "Nothing was tested"}.${describeCoverage(runs)}`,
    baselineNotes,
  };
}

/** What a reader must know of a run besides its findings. */
export const runNotes = (run: RunResult): string[] => [
  ...runCaveats(run),
  ...unreachedIn(run).map((replay) => `Finding ${replay.findingId} ${describeReplay(replay)}`),
];

/** A fault in a shared header is on every page; a few addresses are enough to find it. */
const MAX_PAGES_LISTED = 5;

/** The labelled facts that follow a finding's message. */
export function findingFacts({ finding, rule, run, urls }: FindingGroup): [label: string, text: string][] {
  const { target, count, cause } = finding;
  const selector = target.shortSelector ?? target.selector;
  const others = urls.filter((url) => url !== run.url);
  const unlisted = others.length - MAX_PAGES_LISTED;
  const facts: [string, string | undefined][] = [
    ["Page", finding.url ?? run.url],
    ["Also on", `${others.slice(0, MAX_PAGES_LISTED).join(", ")}${unlisted > 0 ? ` and ${unlisted} more` : ""}`],
    ["Element", selector && `${selector}${count > 1 ? ` (and ${count - 1} like it)` : ""}`],
    ["Markup", target.html],
    ["Source", [target.source?.component, target.source?.file].filter(Boolean).join(" in ")],
    ["Cause", cause && describeCause(cause)],
    ["First", finding.prerequisites?.join("; ")],
    ["Steps", describeSteps(finding)],
    ["Keys", `${describeWitness(finding.witness)}${finding.confirmation === "seen-once" ? " (seen once)" : ""}`],
    ["Fix", fixOf(finding, rule)],
    ["Basis", describeBasis(finding, rule)],
    ["Id", finding.id],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

const SHARED_FACTS = ["Page", "Also on", "Cause", "Fix", "Basis"];

/** The facts of one of an entry's findings, less those that it shares with the entry's first. */
export function factsInEntry(group: FindingGroup, { lead }: Entry<FindingGroup>): [label: string, text: string][] {
  const told = new Map(group === lead ? [] : findingFacts(lead));
  return findingFacts(group).filter(([label, text]) => !SHARED_FACTS.includes(label) || told.get(label) !== text);
}

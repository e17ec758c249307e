import picocolors from "picocolors";
import { type Entry, problemOfItem, severityOfItem } from "../findings/entries.ts";
import type { Finding } from "../findings/finding.ts";
import type { GatedReport } from "../findings/gated-report.ts";
import type { RunResult } from "../findings/result.ts";
import { describeTarget } from "../findings/target.ts";
import { plural } from "../trace/plural.ts";
import { positionOf } from "./cause-wording.ts";
import { spokenLines } from "./spoken-steps.ts";
import { factsInEntry, findingFacts, isInBaseline, type JudgedGroup, runNotes, summarize } from "./summary.ts";
import {
  describeJudgement,
  describeReplay,
  describeRun,
  NOT_CONFORMANCE,
  oneLine,
  runCaveats,
  runLabel,
} from "./wording.ts";

type Colors = ReturnType<typeof picocolors.createColors>;

export interface TerminalOptions {
  color?: boolean;
  /** Every finding in full, however long that is. */
  all?: boolean;
  /** The findings that a `replay` was asked for. Each one's outcome is listed. */
  replayed?: readonly Finding[];
}

/** A report is shortened to this many lines, if a line for each entry allows that. */
const MOST_LINES = 80;
/** However many pages there are, the worst findings get this much room. */
const LEAST_ROOM = 40;

const BRIEF_FACTS = ["Markup", "Source", "Cause", "Keys", "Fix"];
const MOST_NAMED = 3;

function heading({ lead, items }: Entry<JudgedGroup>, colors: Colors): string {
  const { finding, judgement } = lead;
  const paint = judgement.fails ? colors.red : colors.yellow;
  const standing = describeJudgement(judgement);
  const properties = [...new Set(items.map((item) => item.finding.property))].join(", ");
  return [
    paint(severityOfItem(lead).padEnd("critical".length)),
    colors.bold(oneLine(problemOfItem(lead))),
    items.length > 1 && `×${items.length}`,
    colors.dim(`· ${finding.tier} ${oneLine(properties)}`),
    standing && `(${oneLine(standing)})`,
  ]
    .filter(Boolean)
    .join(" ");
}

const factLine = ([label, text]: [string, string], colors: Colors): string =>
  `    ${colors.dim(label.padEnd(8))}${oneLine(text)}`;

const fullEntry = (entry: Entry<JudgedGroup>, colors: Colors): string[] => [
  heading(entry, colors),
  ...entry.items.flatMap((item) => [
    `  ${oneLine(item.finding.message)}`,
    ...(isInBaseline(item.judgement) ? [] : factsInEntry(item, entry).map((fact) => factLine(fact, colors))),
  ]),
  "",
];

/** Its worst finding with the main facts, and the others by name. */
function briefEntry(entry: Entry<JudgedGroup>, colors: Colors): string[] {
  const { lead, items } = entry;
  const wanted = lead.finding.target.html ? BRIEF_FACTS : ["Element", ...BRIEF_FACTS];
  const facts = findingFacts(lead).filter(([label]) => wanted.includes(label));
  const others = items.slice(1, 1 + MOST_NAMED).map(nameOf);
  const unnamed = items.length - 1 - others.length;
  if (others.length > 0) facts.push(["Also", `${others.join("; ")}${unnamed > 0 ? `; and ${unnamed} more` : ""}`]);
  return [
    heading(entry, colors),
    `  ${oneLine(lead.finding.message)}`,
    ...facts.map((fact) => factLine(fact, colors)),
    "",
  ];
}

const nameOf = ({ finding: { target } }: JudgedGroup): string =>
  target.name ? describeTarget(target) : (target.shortSelector ?? describeTarget(target));

function entryLine(entry: Entry<JudgedGroup>, colors: Colors): string[] {
  const { cause } = entry.lead.finding;
  return [`${heading(entry, colors)}: ${oneLine(cause ? positionOf(cause) : nameOf(entry.lead))}`];
}

/** In full if they fit. Otherwise the worst are brief, and the rest get a line each. */
function fitted(entries: Entry<JudgedGroup>[], room: number, colors: Colors): { lines: string[]; isCut: boolean } {
  const whole = entries.flatMap((entry) => fullEntry(entry, colors));
  if (whole.length <= room) return { lines: whole, isCut: false };
  let spare = room - entries.length - 1;
  const lines = entries.flatMap((entry) => {
    const brief = briefEntry(entry, colors);
    spare -= brief.length - 1;
    return spare >= 0 && !isInBaseline(entry.lead.judgement) ? brief : entryLine(entry, colors);
  });
  return { lines: lines.at(-1) === "" ? lines : [...lines, ""], isCut: true };
}

function reviewCounts(entries: Entry<JudgedGroup>[]): string[] {
  const counts = new Map<string, number>();
  for (const { finding } of entries.flatMap(({ items }) => items))
    counts.set(finding.property, (counts.get(finding.property) ?? 0) + 1);
  const parts = [...counts].map(([property, count]) => `${property}${count > 1 ? ` ×${count}` : ""}`);
  return parts.length > 0 ? [oneLine(`To review: ${parts.join(", ")}`)] : [];
}

function runLines(run: RunResult, runs: RunResult[], colors: Colors, replayed?: readonly Finding[]): string[] {
  const replays = (run.replays ?? []).flatMap((replay) => {
    const finding = replayed?.find(({ id }) => id === replay.findingId);
    if (!finding) return [];
    const paint = { fixed: colors.green, "still-fails": colors.red, unreachable: colors.yellow }[replay.status];
    const subject = `${finding.property} on ${describeTarget(finding.target)}`;
    return [
      `  ${oneLine(subject)}: ${paint(oneLine(describeReplay(replay)))}`,
      ...spokenLines(replay.steps ?? [], finding.id).map((line) => `    ${line}`),
    ];
  });
  return [
    colors.bold(oneLine(runLabel(run, runs))),
    `  ${oneLine(describeRun(run))}`,
    ...(replayed ? runCaveats(run) : runNotes(run)).map((caveat) => `  ${colors.yellow(oneLine(caveat))}`),
    ...replays,
  ];
}

/** The report for a terminal or a CI log: what was tested, then the worst first. The verdict comes last, where the eye lands. */
export function renderTerminal(report: GatedReport, options: TerminalOptions = {}): string {
  const { color = false, replayed, all = replayed !== undefined } = options;
  const colors = picocolors.createColors(color);
  const { runs, groups, entries, outcome, complete, headline, baselineNotes } = summarize(report);
  const head = [...runs.flatMap((run) => runLines(run, runs, colors, replayed)), ""];
  const folded = all ? [] : entries.filter(({ lead }) => lead.finding.tier === "review");
  const counts = reviewCounts(folded);
  const hint = [colors.dim(`--all prints each of the ${plural(groups.length, "finding")} in full.`), ""];
  const foot = [
    ...(baselineNotes.length > 0 ? [...baselineNotes.map(oneLine), ""] : []),
    ...(outcome === "passed"
      ? [colors.bold((complete ? colors.green : colors.yellow)(headline)), colors.dim(NOT_CONFORMANCE)]
      : [colors.bold(colors.red(headline))]),
  ];
  const room = Math.max(MOST_LINES - [head, counts, hint, foot].flat().length, LEAST_ROOM);
  const listed = entries.filter((entry) => !folded.includes(entry));
  const { lines, isCut } = fitted(listed, all ? Infinity : room, colors);
  return `${[head, lines, counts, isCut || folded.length > 0 ? hint : [], foot].flat().join("\n")}\n`;
}

import picocolors from "picocolors";
import type { Finding } from "../findings/finding.ts";
import type { GatedReport } from "../findings/gated-report.ts";
import { describeTarget } from "../findings/target.ts";
import { findingFacts, isInBaseline, type JudgedGroup, runNotes, summarize } from "./summary.ts";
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
  /** The findings that a `replay` was asked for. Each one's outcome is listed. */
  replayed?: readonly Finding[];
}

function findingLines(group: JudgedGroup, colors: Colors): string[] {
  const { finding, judgement } = group;
  const paint = judgement.fails ? colors.red : colors.yellow;
  const standing = describeJudgement(judgement);
  return [
    `${paint(finding.tier)} ${colors.bold(oneLine(finding.property))}${standing && ` (${oneLine(standing)})`}`,
    `  ${oneLine(finding.message)}`,
    ...(isInBaseline(judgement)
      ? []
      : findingFacts(group).map(([label, text]) => `  ${colors.dim(label.padEnd(8))}${oneLine(text)}`)),
    "",
  ];
}

/** The report for a terminal or a CI log. The verdict comes last, where the eye lands. */
export function renderTerminal(report: GatedReport, { color = false, replayed }: TerminalOptions = {}): string {
  const colors = picocolors.createColors(color);
  const { runs, groups, outcome, complete, headline, baselineNotes } = summarize(report);
  const lines = groups.flatMap((group) => findingLines(group, colors));
  for (const run of runs) {
    lines.push(colors.bold(oneLine(runLabel(run, runs))), `  ${oneLine(describeRun(run))}`);
    lines.push(...(replayed ? runCaveats(run) : runNotes(run)).map((caveat) => `  ${colors.yellow(oneLine(caveat))}`));
    for (const replay of run.replays ?? []) {
      const finding = replayed?.find(({ id }) => id === replay.findingId);
      if (!finding) continue;
      const paint = { fixed: colors.green, "still-fails": colors.red, unreachable: colors.yellow }[replay.status];
      const subject = `${finding.property} on ${describeTarget(finding.target)}`;
      lines.push(`  ${oneLine(subject)}: ${paint(oneLine(describeReplay(replay)))}`);
    }
  }
  if (baselineNotes.length > 0) lines.push("", ...baselineNotes.map(oneLine));
  if (outcome === "passed")
    lines.push("", colors.bold((complete ? colors.green : colors.yellow)(headline)), colors.dim(NOT_CONFORMANCE));
  else lines.push("", colors.bold(colors.red(headline)));
  return `${lines.join("\n")}\n`;
}

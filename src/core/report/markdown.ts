import { type Entry, problemOfItem, severityOfItem } from "../findings/entries.ts";
import type { Evidence } from "../findings/evidence.ts";
import type { Finding } from "../findings/finding.ts";
import type { GatedReport } from "../findings/gated-report.ts";
import type { FindingGroup } from "../findings/group.ts";
import type { RunResult } from "../findings/result.ts";
import { redact } from "../privacy/redactor.ts";
import { factsInEntry, findingFacts, isInBaseline, type JudgedGroup, runNotes, summarize } from "./summary.ts";
import { describeJudgement, describeRun, NOT_CONFORMANCE, oneLine, runLabel } from "./wording.ts";

/** GitHub refuses a comment of more than 65,536 characters. Each list has a share, and the fixed text fits in the rest. */
const MAX_LENGTHS = { findings: 48_000, baseline: 6000, pages: 10_000 };

/** No escape stops a forge from making a mention of "@name" or a reference of "#12", but a zero-width space does. */
const text = (raw: string): string =>
  oneLine(raw)
    .trim()
    .replace(/[\\`*_[\]<>&|~#!${}]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)]/gi, "\\$&")
    .replace(/@(?=\w)|#(?=\d)/g, "$&&#8203;");

function code(raw: string): string {
  const longestRun = (raw.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  const pad = longestRun > 0 ? " " : "";
  return `${fence}${pad}${oneLine(raw)}${pad}${fence}`;
}

const AS_CODE = new Set(["Page", "Also on", "Element", "Markup", "Source", "Id"]);

const factList = (facts: [label: string, text: string][]): string =>
  facts.map(([label, fact]) => `- **${label}:** ${AS_CODE.has(label) ? code(fact) : text(fact)}`).join("\n");

const heading = (group: FindingGroup): string =>
  `${group.finding.tier === "violation" ? "Violation" : "Needs review"} (${severityOfItem(group)}): ${text(problemOfItem(group))}`;

/** One block for each finding. The first has the entry's heading. */
function entryBlocks(entry: Entry<JudgedGroup>): string[] {
  const { lead, items } = entry;
  const standing = describeJudgement(lead.judgement);
  const properties = [...new Set(items.map(({ finding }) => code(finding.property)))].join(", ");
  const head = [
    `### ${heading(lead)}${items.length > 1 ? ` ×${items.length}` : ""}`,
    `${properties}${standing && ` (${text(standing)})`}`,
  ];
  return items.map((item) =>
    [
      ...(item === lead ? head : []),
      text(item.finding.message),
      ...(isInBaseline(item.judgement) ? [] : [factList(factsInEntry(item, entry))]),
    ].join("\n\n"),
  );
}

/** As many as fit, and a count of the rest. */
function upTo(maxLength: number, blocks: readonly string[], separator: string): string {
  let length = 0;
  // None follows one that was left out, since it could then stand under another entry's heading.
  const fitting = blocks.filter((block) => {
    length += block.length + separator.length;
    return length <= maxLength;
  });
  const left = blocks.length - fitting.length;
  return fitting.join(separator) + (left > 0 ? `\n\n${left} more did not fit here. The other formats list them.` : "");
}

/** For a comment on a pull request. What fails the run comes first, and of that the worst. */
export function renderMarkdown(report: GatedReport): string {
  const { runs, entries, headline, baselineNotes } = summarize(report);
  const notes = baselineNotes.map((note) => `- ${text(note)}`);
  const pages = runs.map((run) =>
    [`- ${code(runLabel(run, runs))}: ${text(describeRun(run))}`, ...runNotes(run).map(text)].join("\n  - "),
  );
  const blocks = [
    `## Tabwitness: ${headline}`,
    upTo(MAX_LENGTHS.findings, entries.flatMap(entryBlocks), "\n\n"),
    notes.length > 0 && `### Baseline\n\n${upTo(MAX_LENGTHS.baseline, notes, "\n")}`,
    pages.length > 0 && `### Pages\n\n${upTo(MAX_LENGTHS.pages, pages, "\n")}`,
    `_${NOT_CONFORMANCE}_`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** One finding, for a ticket. */
export function findingMarkdown(finding: Finding, run: RunResult, evidence?: Evidence): string {
  const rule = run.rules.find(({ id }) => id === finding.property);
  const { steps, ...group } = redact({ finding, run, rule, urls: [run.url], steps: evidence?.steps ?? [] });
  const rows = steps.map(({ entry }) => `| ${text(entry.action)} | ${text(entry.speech.join("; ")) || "_silence_"} |`);
  const blocks = [
    `### ${heading(group)}`,
    text(group.finding.message),
    rule?.harm && text(rule.harm),
    `- **Property:** ${code(finding.property)}\n${factList(findingFacts(group))}`,
    rows.length > 1 && ["| Key | Speech (simulated) |", "| --- | --- |", ...rows].join("\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

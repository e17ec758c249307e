/** https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html */

import type { Location, Log, Message, Notification, ReportingDescriptor, Result } from "sarif";
import { entryKeyOf, severityOfItem } from "../findings/entries.ts";
import type { Rule } from "../findings/finding.ts";
import { pageKey } from "../findings/gate/reach.ts";
import type { GatedReport } from "../findings/gated-report.ts";
import { splitPosition } from "../findings/source-file.ts";
import { severityOf } from "../properties/severity.ts";
import { describeDeed } from "./cause-wording.ts";
import { findingFacts, isInBaseline, type JudgedGroup, runNotes, type Summary, summarize } from "./summary.ts";
import { describeEnding, describeJudgement, oneLine } from "./wording.ts";

/** Braces are placeholders (§3.11.5), and brackets before a parenthesis are a link (§3.11.6). */
const message = (...lines: string[]): Message & { text: string } => ({
  text: lines
    .map(oneLine)
    .map((line) => (line.includes("](") ? line.replace(/[[\]\\]/g, "\\$&") : line))
    .join("\n")
    .replace(/[{}]/g, "$&$&"),
});

/** GitHub refuses a whole upload for one http address, so a page is named by its path. */
function relativeUri(address: string): string {
  const { pathname } = new URL(`file:///${pageKey(address).replace(/^(file:)?\/+/i, "")}`);
  const path = pathname.replace(/\/$/, "/index.html").slice(1);
  // What a browser leaves in a path, and RFC 3986 does not allow at the start of a relative one.
  return path.replace(/[:[\]|^]|%(?![\da-f]{2})/gi, encodeURIComponent);
}

/** Gives the path from the repository's root of a file that is named from the working folder, if it is there. */
export type InRepository = (file: string) => string | undefined;

/** The page's own code that caused it, else its component, else the page. The others of the first two are related. */
function locationsOf(
  { finding, run }: JudgedGroup,
  inRepository?: InRepository,
): Pick<Result, "locations" | "relatedLocations"> {
  const { cause, target } = finding;
  const at = ({ file, line = 1, column }: ReturnType<typeof splitPosition>, note?: string): Location => ({
    physicalLocation: {
      artifactLocation: { uri: relativeUri(inRepository?.(file) ?? file) },
      region: { startLine: line, startColumn: column },
    },
    message: note ? message(note) : undefined,
  });
  const ofCause = cause && at(cause, describeDeed(cause));
  const ofSource = target.source?.file
    ? at({ ...splitPosition(target.source.file), column: undefined }, "The element is rendered here.")
    : undefined;
  const main = (cause?.library ? undefined : ofCause) ?? ofSource ?? at({ file: run.url });
  const related = [ofCause, ofSource].flatMap((location) => (location && location !== main ? location : []));
  const element = { kind: "element", name: oneLine(target.name), fullyQualifiedName: oneLine(target.selector) };
  return {
    locations: [{ ...main, logicalLocations: [element] }],
    relatedLocations: related.length > 0 ? related : undefined,
  };
}

function resultOf(
  group: JudgedGroup,
  ruleIds: readonly string[],
  fingerprintVersion: number,
  inRepository?: InRepository,
): Result {
  const { finding, judgement, urls } = group;
  const { id, property, tier, basis, count, witness } = finding;
  const { status, fails } = judgement;
  const standing = describeJudgement(judgement);
  const facts = findingFacts(group).map(([label, text]) => `${label}: ${text}`);
  const ruleIndex = ruleIds.indexOf(property);
  return {
    ruleId: property,
    ruleIndex,
    level: fails ? "error" : tier === "violation" ? "warning" : "note",
    message: message(`${finding.message}${standing && ` (${standing})`}`, ...facts),
    ...locationsOf(group, inRepository),
    fingerprints: { [`tabwitness/v${fingerprintVersion}`]: id },
    // The only one that GitHub reads. Without it, all the findings of a page would share line 1's.
    partialFingerprints: { primaryLocationLineHash: id },
    occurrenceCount: count,
    ...(status && {
      baselineState: isInBaseline(judgement) ? "unchanged" : "new",
    }),
    properties: {
      tier,
      severity: severityOfItem(group),
      basis,
      status,
      witness,
      pages: urls,
      group: oneLine(entryKeyOf(finding)),
    },
  };
}

const descriptorOf = ({ id, title, harm, fix, helpUrl, tier, severity, basis, wcag }: Rule): ReportingDescriptor => ({
  id,
  shortDescription: message(title),
  fullDescription: message(harm || title),
  help: message(fix || title),
  helpUri: helpUrl,
  defaultConfiguration: { level: tier === "violation" ? "error" : "note" },
  properties: {
    severity: severityOf({ tier, severity }),
    tags: [...new Set(["accessibility", basis, ...wcag.map((criterion) => `wcag-${criterion}`)])],
  },
});

/** GitHub does not honour `suppressions`, and makes an alert of every result. So such a finding is only a notification. */
const isIgnored = ({ judgement }: JudgedGroup): boolean => judgement.status === "ignored";

function notificationsOf({ runs, groups, baselineNotes }: Summary): Notification[] {
  const ofRuns = runs.flatMap((run): Notification[] => {
    const ending = run.stats.stoppedBecause;
    const notes = runNotes(run).map(
      (note): Notification => ({ level: "warning", message: message(`${run.url}: ${note}`) }),
    );
    if (ending === "complete") return notes;
    return [
      { level: ending === "error" ? "error" : "warning", message: message(`${run.url}: ${describeEnding(run)}`) },
      ...notes,
    ];
  });
  const ignored = groups
    .filter(isIgnored)
    .map(({ finding, judgement }) => `${finding.message} (${describeJudgement(judgement)})`);
  return [
    ...ofRuns,
    ...[...ignored, ...baselineNotes].map((note): Notification => ({ level: "note", message: message(note) })),
  ];
}

export function renderSarif(report: GatedReport, { inRepository }: { inRepository?: InRepository } = {}): string {
  const summary = summarize(report);
  const rules = new Map(report.runs.flatMap((run) => run.rules.map((rule) => [rule.id, rule])));
  const ruleIds = [...rules.keys()];
  const alerts = summary.entries.flatMap(({ items }) => items).filter((group) => !isIgnored(group));
  const log: Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: {
          driver: { name: "Tabwitness", version: report.tool.version, rules: [...rules.values()].map(descriptorOf) },
        },
        invocations: [
          { executionSuccessful: summary.outcome !== "error", toolExecutionNotifications: notificationsOf(summary) },
        ],
        results: alerts.map((group) => resultOf(group, ruleIds, report.fingerprintVersion, inRepository)),
      },
    ],
  };
  return `${JSON.stringify(log, undefined, 2)}\n`;
}

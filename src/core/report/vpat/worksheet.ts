/** The tables of a VPAT 2.5 (WCAG edition), with our evidence in the remarks. Only a person can state conformance. */

import { criteriaOf } from "../../findings/finding.ts";
import type { GatedReport } from "../../findings/gated-report.ts";
import type { RunResult } from "../../findings/result.ts";
import { describeReview, isDismissed } from "../../findings/review.ts";
import { DEFAULT_STANDARD, hasCriterion, STANDARD_NAMES, STANDARDS, type Standard } from "../../settings/standard.ts";
import { plural } from "../../trace/plural.ts";
import { type Markup, markup } from "../markup.ts";
import { type JudgedGroup, runNotes, type Summary, summarize } from "../summary.ts";
import { describeJudgement, describeRun, describeWitness, NOT_CONFORMANCE, runLabel } from "../wording.ts";
import { AXE_CRITERIA, CRITERIA } from "./criteria.ts";

function list(title: string, items: readonly (Markup | string)[]): Markup | false {
  return (
    items.length > 0 &&
    markup`<p><strong>${title}</strong></p><ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`
  );
}

function findingItem({ finding, run, urls, judgement }: JudgedGroup): Markup {
  const facts = [
    finding.property,
    finding.tier === "review" && finding.review?.by !== "person" && "needs review",
    finding.review ? describeReview(finding.review) : describeJudgement(judgement),
    `on ${finding.url ?? run.url}${urls.length > 1 ? ` and ${plural(urls.length - 1, "other page")}` : ""}`,
    finding.witness.length > 0 && `keys: ${describeWitness(finding.witness)}`,
  ];
  return markup`${finding.message} <small>${facts.filter(Boolean).join("; ")}</small>`;
}

/** The properties that bear on a criterion, split by whether any page gave them something to decide. */
function checksOf(criterion: string, runs: readonly RunResult[]): { tested: string[]; untested: string[] } {
  const rules = new Map(runs.flatMap((run) => run.rules.map((rule) => [rule.id, rule])));
  const tested: string[] = [];
  const untested: string[] = [];
  for (const { id, title, wcag } of rules.values()) {
    if (!wcag.includes(criterion)) continue;
    const total = (outcome: "held" | "violated" | "inconclusive"): number =>
      runs.reduce((sum, run) => sum + (run.properties[id]?.[outcome] ?? 0), 0);
    const counts = (["held", "violated", "inconclusive"] as const)
      .filter((outcome) => total(outcome) > 0)
      .map((outcome) => `${outcome} ${total(outcome)}`)
      .join(", ");
    const found = runs.some(({ findings }) => findings.some(({ property }) => property === id));
    const decided = found || total("held") + total("violated") > 0;
    (decided ? tested : untested).push(`${title} (${id}${counts && `: ${counts}`})`);
  }
  return { tested, untested };
}

const HEADINGS = ["Failures", "Related findings", "Dismissed on review"] as const;

/** A failure that the baseline knows is still a failure. A model's judgement moves nothing. */
function headingOf({ finding: { basis, tier, review } }: JudgedGroup): (typeof HEADINGS)[number] {
  if (isDismissed(review)) return "Dismissed on review";
  const isFault = tier === "violation" || (review?.decision === "accepted" && review.by === "person");
  return isFault && basis === "wcag" ? "Failures" : "Related findings";
}

type Sheet = Summary & { axeRan: boolean; standard: Standard };

function remarksOn(criterion: string, { groups, runs, axeRan }: Sheet): Markup {
  const bearing = groups.filter(({ finding, rule }) => criteriaOf(finding, rule).includes(criterion));
  const { tested, untested } = checksOf(criterion, runs);
  if (axeRan && AXE_CRITERIA.includes(criterion)) tested.push("axe-core's rules, wherever they applied");
  return markup`${[
    ...HEADINGS.map((heading) =>
      list(heading, bearing.filter((group) => headingOf(group) === heading).map(findingItem)),
    ),
    list("Tested in part, by", tested),
    list("Not exercised on these pages", untested),
    tested.length === 0 && markup`<p>Not tested.</p>`,
  ]}`;
}

const table = (level: keyof typeof CRITERIA, number: number, summary: Sheet): Markup => markup`
<h2 id="level-${level}">Table ${number}: Success Criteria, Level ${level}</h2>
<table aria-labelledby="level-${level}">
<thead><tr><th scope="col">Criteria</th><th scope="col">Conformance Level</th><th scope="col">Remarks and Explanations</th></tr></thead>
<tbody>
${Object.entries(CRITERIA[level])
  .filter(([criterion]) => hasCriterion(summary.standard, criterion))
  .map(
    ([criterion, name]) =>
      markup`<tr><th scope="row">${criterion} ${name} (Level ${level})</th><td></td><td>${remarksOn(criterion, summary)}</td></tr>\n`,
  )}</tbody>
</table>`;

/** Plain HTML, which a word processor opens with its tables intact. */
export function renderWorksheet(report: GatedReport): string {
  const axeRan =
    report.setup !== undefined &&
    report.setup.axe !== "false" &&
    report.runs.some(({ coverage, stats }) => coverage && stats.stoppedBecause !== "error" && !stats.axeCutShort);
  const standard = STANDARDS.find((each) => each === report.setup?.standard) ?? DEFAULT_STANDARD;
  const summary = { ...summarize(report), axeRan, standard };
  const { runs, tool, baselineNotes } = summary;
  const pages = runs.map((run) => `${runLabel(run, runs)}: ${[describeRun(run), ...runNotes(run)].join(". ")}`);
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Worksheet for an Accessibility Conformance Report</title>
<style>
body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem; font: 0.9375rem/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
th, td { padding: 6px 10px; border: 1px solid #767676; text-align: left; vertical-align: top }
thead th { background: #eee }
thead th:nth-child(1) { width: 22% }
thead th:nth-child(2) { width: 14% }
td p, td ul { margin: 0 0 4px }
small { display: block; color: #555 }
</style>
</head>
<body>
<main>
<h1>Worksheet for an Accessibility Conformance Report</h1>
<p>For the ${STANDARD_NAMES[standard]} tables of a VPAT® 2.5. <strong>This is not a conformance report.</strong> ${NOT_CONFORMANCE}
A person must test each criterion, then give its level: Supports, Partially Supports, Does Not Support or Not Applicable.</p>
<p>A <em>failure</em> is a confirmed violation of the criterion itself, or one that a person accepted on review. A <em>related finding</em> breaks WAI-ARIA or common
practice, or needs review. axe-core's rules are named only where they found something.</p>
<h2>Evaluation Methods Used</h2>
<p>Automated keyboard testing with Tabwitness ${tool.version}. No screen reader was used.</p>
${list("Pages", pages)}
${list("Since the baseline", baselineNotes)}
${table("A", 1, summary)}
${table("AA", 2, summary)}${standard === "wcag22aaa" && table("AAA", 3, summary)}
</main>
</body>
</html>
`.source;
}

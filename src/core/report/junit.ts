/** A suite for each run. Its cases are its findings, and the properties that have none. */

import type { GatedReport } from "../findings/gated-report.ts";
import type { RunResult } from "../findings/result.ts";
import { describeTarget } from "../findings/target.ts";
import { isComplete, isUntested } from "../findings/verdict.ts";
import { describeStuck } from "../journey/wording.ts";
import { type Markup, markup } from "./markup.ts";
import { findingFacts, judgementOf, runNotes, summarize, unreachedIn } from "./summary.ts";
import { describeEnding, describeJudgement, describeReplay, describeRun, oneLine, runLabel } from "./wording.ts";

interface Case {
  name: string;
  /** Absent when it passed. */
  result?: { kind: "failure" | "error" | "skipped"; message: string; details?: string[] };
}

interface Suite {
  name: string;
  cases: Case[];
  durationMs: number;
  output: string[];
}

function findingCases(run: RunResult, report: GatedReport): Case[] {
  return run.findings.map((finding) => {
    const judgement = judgementOf(finding, report.gate);
    const fails = judgement.fails && finding.tier === "violation";
    const standing = describeJudgement(judgement) || (fails ? "" : "needs review");
    const rule = run.rules.find(({ id }) => id === finding.property);
    const facts = findingFacts({ finding, run, rule, urls: [] }).map(([label, text]) => `${label}: ${text}`);
    return {
      name: `${finding.property}: ${describeTarget(finding.target)} (${finding.id})`,
      result: {
        kind: fails ? "failure" : "skipped",
        message: `${finding.message}${standing && ` (${standing})`}`,
        details: [finding.message, ...facts],
      },
    };
  });
}

/** A property passes only if it held somewhere. One that the page never triggered has no case. */
function propertyCases({ rules, findings, properties }: RunResult): Case[] {
  return rules
    .filter(({ id }) => properties[id]?.triggered && !findings.some(({ property }) => property === id))
    .map(({ id }) => ({
      name: id,
      result: properties[id]?.held ? undefined : { kind: "skipped", message: "It was inconclusive." },
    }));
}

/** One that went astray or was cut short is the error of the page's own case. */
function journeyCases({ journey }: RunResult): Case[] {
  if (journey?.status !== "completed" && journey?.status !== "blocked") return [];
  const result =
    journey.status === "blocked" ? ({ kind: "failure", message: describeStuck(journey) } as const) : undefined;
  return [{ name: `journey: ${journey.name}`, result }];
}

/** Skipped, and so not green, if part of the page was left. */
function coverageCases(run: RunResult): Case[] {
  if (!run.coverage || isUntested(run)) return [];
  const result = isComplete(run) ? undefined : ({ kind: "skipped", message: describeRun(run) } as const);
  return [{ name: "the page was explored to its end", result }];
}

function suiteOf(run: RunResult, report: GatedReport): Suite {
  const unreached = unreachedIn(run).map(
    (replay): Case => ({
      name: `replay ${replay.findingId}`,
      result: { kind: "error", message: describeReplay(replay) },
    }),
  );
  return {
    name: runLabel(run, report.runs),
    cases: [
      {
        name: "the page can be tested",
        result: isUntested(run) ? { kind: "error", message: describeEnding(run) } : undefined,
      },
      ...coverageCases(run),
      ...journeyCases(run),
      ...findingCases(run, report),
      ...unreached,
      ...propertyCases(run),
    ],
    durationMs: run.stats.durationMs,
    output: [describeRun(run), ...runNotes(run)],
  };
}

const lines = (texts: readonly string[]): string => texts.map(oneLine).join("\n");

function totals(suites: readonly Suite[]): Markup {
  const cases = suites.flatMap((suite) => suite.cases);
  const count = (kind: string): number => cases.filter(({ result }) => result?.kind === kind).length;
  const seconds = (suites.reduce((sum, { durationMs }) => sum + durationMs, 0) / 1000).toFixed(3);
  return markup`tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}" time="${seconds}"`;
}

function caseXml({ name, result }: Case, suite: Suite): Markup {
  const start = markup`    <testcase classname="${oneLine(suite.name)}" name="${oneLine(name)}"`;
  if (!result) return markup`${start}/>\n`;
  const { kind, message, details = [] } = result;
  return markup`${start}>\n      <${kind} message="${oneLine(message)}">${lines(details)}</${kind}>\n    </testcase>\n`;
}

export function renderJunit(report: GatedReport): string {
  const { baselineNotes, headline } = summarize(report);
  const suites = report.runs.map((run) => suiteOf(run, report));
  if (baselineNotes.length > 0) suites.push({ name: "baseline", cases: [], durationMs: 0, output: baselineNotes });
  const suiteXml = (suite: Suite): Markup => markup`  <testsuite name="${oneLine(suite.name)}" ${totals([suite])}>
${suite.cases.map((each) => caseXml(each, suite))}    <system-out>${lines(suite.output)}</system-out>
  </testsuite>
`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Tabwitness: ${oneLine(headline)}" ${totals(suites)}>
${suites.map(suiteXml)}</testsuites>
`.source;
}

/** Scores Tabwitness on the W3C's ACT test cases, rule by rule, and writes an EARL report. */

import { writeFile } from "node:fs/promises";
import path from "node:path";
import axe from "axe-core";
import { Command } from "commander";
import { criteriaOf, propertyIdOf } from "../../src/core/findings/axe-rules.ts";
import { rules } from "../../src/core/properties/index.ts";
import { oneLine } from "../../src/core/report/wording.ts";
import { describeAction } from "../../src/core/trace/action.ts";
import { messageOf } from "../../src/core/trace/message-of.ts";
import { checkWritable } from "../../src/node/files.ts";
import { readCases, type Tried, tryCases } from "./cases.ts";
import { earlReport } from "./earl.ts";

/** A run spends most of its time waiting for its page. */
const TABS = 3;
const PROGRESS_EVERY = 50;

const criteria = new Map([
  ...rules.map(({ id, wcag }) => [id, wcag] as const),
  ...axe.getRules().map(({ ruleId, tags }) => [propertyIdOf(ruleId), criteriaOf(tags)] as const),
]);

const isFalseAlarm = ({ expected, outcome }: Tried): boolean => expected !== "failed" && outcome === "failed";

function rowOf(label: string, all: Tried[]): string {
  const [failing, others] = [true, false].map((fails) =>
    all.filter(({ expected }) => (expected === "failed") === fails),
  );
  const count = (cases: Tried[] = [], wanted: Tried["outcome"]): number =>
    cases.filter(({ outcome }) => outcome === wanted).length;
  const cells = [failing, others].flatMap((cases) => [cases?.length, count(cases, "failed"), count(cases, "cantTell")]);
  return `| ${[label, ...cells, count(all, "untested")].join(" | ")} |`;
}

function tableOf(all: Tried[]): string {
  const byRule = new Map(all.map(({ ruleId, ruleName }) => [ruleId, `${ruleId} ${ruleName}`]));
  return [
    "| Rule | Failed examples | as violation | for review | Other examples | as violation | for review | Untested |",
    `|${" --- |".repeat(8)}`,
    ...[...byRule].map(([id, label]) =>
      rowOf(
        label,
        all.filter(({ ruleId }) => ruleId === id),
      ),
    ),
    rowOf("All", all),
  ].join("\n");
}

function tellIfWrong(tried: Tried): void {
  const { expected, outcome, findings, testcaseTitle, relativePath, cause } = tried;
  const isMissed = expected === "failed" && outcome === "passed";
  const verdict = isFalseAlarm(tried) ? "FALSE ALARM" : isMissed ? "missed" : outcome === "untested" && "untested";
  if (!verdict) return;
  const details = findings.map(
    ({ property, witness, message }) => `${property} [${witness.map(describeAction)}] ${message}`,
  );
  console.error(oneLine([`${verdict}: ${testcaseTitle}, ${relativePath}`, cause ?? [], details].flat().join(" | ")));
}

async function score(given: string, flags: { earl: string; rule?: string[] }): Promise<void> {
  // npm runs a script in the package's folder, wherever it was typed.
  const [source, report] = [given, flags.earl].map((name) => path.resolve(process.env.INIT_CWD ?? "", name)) as [
    string,
    string,
  ];
  checkWritable(report);
  const { folder, cases } = await readCases(source);
  const unknown = flags.rule?.find((id) => !cases.some(({ ruleId }) => ruleId === id));
  if (unknown) throw new Error(`${unknown} is not a rule that Tabwitness claims and ${given} has cases for.`);
  const chosen = cases.filter(({ ruleId }) => flags.rule?.includes(ruleId) ?? true);
  if (chosen.length === 0) throw new Error(`${given} has no case of a rule that Tabwitness claims.`);

  let done = 0;
  const all = await tryCases(folder, chosen, TABS, (tried) => {
    tellIfWrong(tried);
    if (++done % PROGRESS_EVERY === 0) console.error(`${done} of ${chosen.length} cases`);
  });
  await writeFile(
    report,
    JSON.stringify(
      earlReport(all, (id) => criteria.get(id) ?? []),
      undefined,
      2,
    ),
  );
  console.log(tableOf(all));
  console.error(`Wrote ${report}`);
  if (all.some(isFalseAlarm)) process.exitCode = 1;
  else if (all.every(({ outcome }) => outcome === "untested")) throw new Error("No case could be tested.");
}

await new Command("npm run act --")
  .description("Exits 1 if a passed or inapplicable example is reported as a violation, and 2 if it could not run.")
  .argument("<folder>", "a checkout of w3c/wcag-act-rules, or the folder with its testcases.json")
  .option("--earl <file>", "where the EARL report goes", "act-earl.json")
  .option("--rule <ids...>", "only these ACT rules")
  .action(score)
  .parseAsync()
  .catch((error) => {
    console.error(`error: ${messageOf(error)}`);
    process.exitCode = 2;
  });

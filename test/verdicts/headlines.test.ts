import { readFileSync } from "node:fs";
import path from "node:path";
import picocolors from "picocolors";
import { expect, test } from "vitest";
import { readBaseline } from "../../src/core/findings/gate/baseline.ts";
import { renderJunit } from "../../src/core/report/junit.ts";
import { summarize } from "../../src/core/report/summary.ts";
import { renderTerminal } from "../../src/core/report/terminal.ts";
import { judgeAndRecord, loadPolicy } from "../../src/node/gate.ts";
import { aFinding, aReport, aRun } from "../findings/builders.ts";
import { scratchFolder } from "../support/scratch.ts";

const exercising = (exercised: number, stats = {}, more = {}) =>
  aReport(aRun([], { coverage: { seen: 9, exercised, sampled: 0, skipped: [], ...more }, stats }));
const GREEN = picocolors.createColors(true).green("No").replace(/No.*/, "");

test.each([
  [exercising(9), "passed", true, "No violations found. 9 of 9 controls exercised."],
  [
    exercising(2, { stoppedBecause: "budget" }),
    "passed",
    false,
    "No violations found. 2 of 9 controls exercised; incomplete: its budget cut it short.",
  ],
  [
    exercising(9, { axeCutShort: true }),
    "passed",
    false,
    "No violations found. 9 of 9 controls exercised; incomplete: axe-core ran out of time.",
  ],
  [
    exercising(9, {}, { behindWrites: [{ role: "button", name: "Open" }] }),
    "passed",
    false,
    "No violations found. 9 of 9 controls exercised; incomplete: held writes kept it from part of the page.",
  ],
  [exercising(0, { stoppedBecause: "budget" }), "error", false, "1 page could not be tested."],
  [exercising(0, {}, { seen: 0 }), "passed", true, "No violations found. 0 of 0 controls exercised."],
])(
  "a headline says how much was exercised, and is green only for a whole run (%#)",
  (report, outcome, complete, headline) => {
    expect(summarize(report)).toMatchObject({ outcome, complete, headline });
    expect(renderTerminal(report, { color: true }).includes(GREEN)).toBe(complete);
    expect(renderJunit(report)).toContain(headline);
    expect(/<(skipped|error) /.test(renderJunit(report))).toBe(!complete);
  },
);

test("runs that update one baseline and one history at once lose nothing", async () => {
  const folder = path.join(scratchFolder(), "new");
  const [baseline, history] = ["baseline.json", "history.json"].map((name) => path.join(folder, name));
  const options = { baseline, history, updateBaseline: true };
  const ids = ["a", "b", "c", "d"];
  const policy = await loadPolicy(options);
  await Promise.all(
    ids.map((id) => judgeAndRecord(aReport(aRun([aFinding(id)], { url: `http://localhost/${id}` })), policy, options)),
  );
  expect(readBaseline(readFileSync(baseline), baseline).findings.map(({ id }) => id)).toEqual(ids);
  expect(
    JSON.parse(readFileSync(history, "utf8"))
      .runs.flatMap(({ found }) => found)
      .sort(),
  ).toEqual(ids);
});

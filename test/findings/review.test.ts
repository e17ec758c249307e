import { expect, test } from "vitest";
import {
  EMPTY_BASELINE,
  mergeBaselines,
  printBaseline,
  readBaseline,
  reviewOf,
  withoutReview,
  withReview,
} from "../../src/core/findings/gate/baseline.ts";
import { applyGate } from "../../src/core/findings/gate/gate.ts";
import { updateBaseline } from "../../src/core/findings/gate/update-baseline.ts";
import { renderWorksheet } from "../../src/core/report/vpat/worksheet.ts";
import { aFinding, aReport, aRun } from "./builders.ts";

const finding = aFinding("r", { tier: "review", basis: "wcag" });
const report = aReport(aRun([finding]));
const judged = (by, decision, baseline = EMPTY_BASELINE) =>
  withReview(baseline, finding, { by, decision, name: "N", reason: "Seen <b>twice</b>" });

test.each([
  ["person", "accepted", "new", "Failures"],
  ["person", "dismissed", "ignored", "Dismissed on review"],
  ["model", "accepted", "new", "Related findings"],
  ["model", "dismissed", "new", "Related findings"],
])("what a %s has %s passes as %s, and is in the VPAT under %s", (by, decision, status, heading) => {
  const baseline = readBaseline(printBaseline(judged(by, decision)), "baseline");
  const gated = applyGate(report, { baseline });
  expect(gated.gate).toMatchObject({ passed: true, findings: { r: { status, fails: false } } });
  const [, under, item] = /<strong>([^<]+)<\/strong><\/p><ul><li>([^\n]*?Seen.*?)<\/li>/.exec(
    renderWorksheet(gated)
      .split("\n")
      .find((row) => row.includes("2.4.3")),
  );
  expect(under).toBe(heading);
  expect(item).toContain(`${decision} by a ${by} (N): Seen `);
  expect(item).not.toContain("<b>");
  expect(item.includes("needs review")).toBe(by === "model");
});

test("a dismissal does not excuse the finding once it is a violation, and a violation cannot be judged", () => {
  const violation = { ...finding, tier: "violation" };
  const baseline = judged("person", "dismissed");
  expect(applyGate(aReport(aRun([violation])), { baseline }).gate.passed).toBe(false);
  expect(() => withReview(baseline, violation, baseline.reviews[0])).toThrow("This is a violation");
  expect(() => withReview(baseline, finding, { by: "person", decision: "accepted", reason: " " })).toThrow("reason");
});

test("a person overrules a model, and never the other way round", () => {
  const [persons, models] = [judged("person", "accepted"), judged("model", "dismissed")];
  expect(judged("person", "accepted", models)).toEqual(persons);
  expect(() => judged("model", "dismissed", persons)).toThrow("cannot overrule");
  expect(mergeBaselines(persons, models)).toEqual(persons);
  expect(mergeBaselines(models, persons)).toEqual(persons);
});

test("a judgement follows a renamed finding through an update, and leaves no trace once it is taken back", () => {
  const baseline = judged("person", "accepted");
  const renamed = { ...finding, id: "s" };
  const updated = updateBaseline(baseline, aReport(aRun([{ ...renamed, formerIds: ["r"] }])));
  expect(reviewOf(updated, renamed)).toMatchObject({ decision: "accepted", by: "person" });
  expect(printBaseline(withoutReview(baseline, finding))).toBe(printBaseline(EMPTY_BASELINE));
  const [again] = applyGate(applyGate(report, { baseline }), { baseline: EMPTY_BASELINE }).runs[0].findings;
  expect(again.review).toBeUndefined();
});

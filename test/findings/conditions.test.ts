import { expect, test } from "vitest";
import { EMPTY_BASELINE } from "../../src/core/findings/gate/baseline.ts";
import { CHECKS_VERSION } from "../../src/core/findings/gate/checks-version.ts";
import { applyGate } from "../../src/core/findings/gate/gate.ts";
import { EMPTY_HISTORY, recordRun } from "../../src/core/findings/gate/history.ts";
import { updateBaseline } from "../../src/core/findings/gate/update-baseline.ts";
import { parseKeys } from "../../src/node/keys.ts";
import { aFinding, aReport, aRun } from "./builders.ts";

/** Of a property that older baselines had, in a layout that they never saw. */
const zoomed = aFinding("zoomed", { witness: parseKeys("Zoom400 Tab Enter Escape") });

const NO_KEYS = { version: CHECKS_VERSION, held: "", tried: "", seen: "", used: "", present: "", doubted: "" };

const reportOf = (findings, conditions) => aReport(aRun(findings, { checks: { ...NO_KEYS, conditions } }));

test.each([
  [undefined, true],
  ["spacing", true],
  ["spacing zoom", false],
])("a fault under zoom fails only against a run that finished zoom: %s", (conditions, passed) => {
  const [earlier, now] = [reportOf([], conditions), reportOf([zoomed], "zoom")];
  expect(applyGate(now, { baseline: updateBaseline(EMPTY_BASELINE, earlier) }).gate.passed).toBe(passed);
  const history = recordRun(EMPTY_HISTORY, earlier, new Date(0));
  expect(applyGate(now, { gate: "ratchet", history }).gate.passed).toBe(passed);
});

test("a fault under zoom leaves the baseline only by a run that finished zoom", () => {
  const baseline = updateBaseline(EMPTY_BASELINE, reportOf([zoomed], "zoom"));
  expect(updateBaseline(baseline, reportOf([], "spacing")).findings).toHaveLength(1);
  expect(updateBaseline(baseline, reportOf([], "zoom")).findings).toEqual([]);
});

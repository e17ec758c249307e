import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { keyOf } from "../../src/core/findings/checks.ts";
import { compareRuns } from "../../src/core/findings/gate/absence.ts";
import {
  EMPTY_BASELINE,
  knownFindings,
  printBaseline,
  readBaseline,
  withIgnore,
  withoutIgnore,
} from "../../src/core/findings/gate/baseline.ts";
import { CHECKS_VERSION, isNewerThan } from "../../src/core/findings/gate/checks-version.ts";
import { applyGate } from "../../src/core/findings/gate/gate.ts";
import { EMPTY_HISTORY, HISTORY_LENGTH, recordRun } from "../../src/core/findings/gate/history.ts";
import { setupOf } from "../../src/core/findings/gate/setup.ts";
import { updateBaseline } from "../../src/core/findings/gate/update-baseline.ts";
import { mergeReports, pagesOfShard, parseShard } from "../../src/core/findings/shards.ts";
import { settingsSchema } from "../../src/core/settings/settings.ts";
import { aFinding, aReport, aRun, cutShortAt, RULES, UNTESTED } from "./builders.ts";

const a = aFinding("a");
const b = aFinding("b", { property: "has-name" });
const baselineOf = (...runs) => updateBaseline(EMPTY_BASELINE, aReport(...runs));
const gateOf = (run, policy = {}) => applyGate(aReport(run), policy).gate;
const checksWith = (keys = {}) => ({
  ...{ version: CHECKS_VERSION, held: "", tried: "", seen: "", used: "", present: "", doubted: "" },
  ...keys,
});
const SAME_SETUP = { before: {}, now: {} };
const ids = ({ findings }) => findings.map(({ id }) => id);

describe("modes", () => {
  test("a violation fails, and a finding for review does not", () => {
    expect(gateOf(aRun([a])).passed).toBe(false);
    expect(gateOf(aRun([aFinding("r", { property: "heading-order" })])).passed).toBe(true);
  });

  test("report shows a violation without failing, and off hides it", () => {
    const report = applyGate(aReport(aRun([a, b])), { properties: { [a.property]: "report", "has-name": "off" } });
    expect(ids(report.runs[0])).toEqual(["a"]);
    expect(report.gate.passed).toBe(true);
  });

  test("the override never turns on what is off, and never hides a finding", () => {
    const properties = { [a.property]: "report", "has-name": "off" };
    expect(gateOf(aRun([a, b]), { properties, override: "enforce" }).findings).toEqual({ a: { fails: true } });
    expect(gateOf(aRun([a]), { override: "off" }).findings).toEqual({ a: { fails: false, reason: "reported only" } });
  });

  test("bases choose which violations fail", () => {
    expect(gateOf(aRun([a, b]), { bases: ["wcag"] }).findings).toMatchObject({
      a: { fails: false },
      b: { fails: true },
    });
  });

  test("failOn spares what is less severe, and rates a finding from an earlier release as serious", () => {
    const run = aRun([aFinding("trap", { severity: "critical" }), a, aFinding("slight", { severity: "moderate" })]);
    const failing = (failOn) => ids(run).filter((id) => gateOf(run, { failOn }).findings[id].fails);
    expect([undefined, "serious", "critical"].map(failing)).toEqual([["trap", "a", "slight"], ["trap", "a"], ["trap"]]);
    expect(gateOf(run, { failOn: "serious" }).findings.slight.reason).toBe("it is less than serious");
  });

  test("a page that could not be tested never passes", () => {
    expect(gateOf(aRun([], UNTESTED), { override: "off" }).passed).toBe(false);
  });
});

describe("ratchet", () => {
  const historyOf = (...runs) =>
    runs.reduce((history, run) => recordRun(history, aReport(run), new Date(0)), EMPTY_HISTORY);
  const fails = (...earlier) => !gateOf(aRun([a]), { gate: "ratchet", history: historyOf(...earlier) }).passed;

  test("fails only what passed in one of the last 20 runs", () => {
    const failing = (times: number) => Array(times).fill(aRun([a]));
    expect(fails()).toBe(false);
    expect(fails(aRun(), ...failing(HISTORY_LENGTH - 1))).toBe(true);
    expect(fails(aRun(), ...failing(HISTORY_LENGTH))).toBe(false);
  });

  test("a run that never looked there did not pass it", () => {
    expect(fails(aRun([], cutShortAt(9)))).toBe(false);
    expect(fails(aRun([], cutShortAt(10)))).toBe(true);
    expect(fails(aRun([], UNTESTED))).toBe(false);
    expect(fails(aRun([], { url: "http://localhost/other" }))).toBe(false);
    expect(fails(aRun([], { rules: RULES.slice(1) }))).toBe(false);
    expect(fails(aRun([{ ...a, tier: "review", confirmation: "seen-once" }]))).toBe(false);
  });
});

describe("a baseline", () => {
  const baseline = baselineOf(aRun([a]));

  test("accepts what it knows, on any host, and fails what is new", () => {
    expect(gateOf(aRun([a, b], { url: "https://staging.test/shop" }), { baseline }).findings).toEqual({
      a: { status: "known", fails: false },
      b: { status: "new", fails: true },
    });
  });

  test("knows a finding by its former id", () => {
    const gate = gateOf(aRun([aFinding("a2", { formerIds: ["a"] })]), { baseline });
    expect(gate).toMatchObject({ passed: true, absent: [] });
  });

  test("does not fail what lies beyond where its own run was cut short", () => {
    const policy = { baseline: baselineOf(aRun([], { ...cutShortAt(50), checks: checksWith() })) };
    const late = aFinding("late", { foundAtStep: 51 });
    expect(gateOf(aRun([a, late]), policy).findings).toMatchObject({
      a: { status: "new", fails: true },
      late: { status: "newly-reached", fails: false },
    });
  });

  test("does not fail what its own run saw and never checked, in whatever order the search went", () => {
    const locator = { signature: "edit", role: "button", name: "Edit", index: 0 };
    const instances = [{ name: "button", check: "a-check" }];
    const finding = {
      ...a,
      target: { ...a.target, locator },
      route: [null, locator, null],
      occurrences: { place: "row", failing: 1, alike: 1, instances },
    };
    const statusAfter = (changes, keys) =>
      gateOf(aRun([finding]), { baseline: baselineOf(aRun([], { ...changes, checks: checksWith(keys) })) }).findings.a
        .status;
    const edit = keyOf("edit");
    expect(statusAfter(cutShortAt(50), { seen: edit, used: edit })).toBe("newly-reached");
    expect(statusAfter(cutShortAt(50), { seen: edit, used: edit, held: "a-check" })).toBe("new");
    expect(statusAfter({}, { seen: edit })).toBe("newly-reached");
    expect(statusAfter({}, { seen: edit, used: edit })).toBe("new");
  });

  test("of version 1 compares no steps, but fails what is new on a loaded page", () => {
    const old = { ...baselineOf(aRun([], cutShortAt(50))), formatVersion: 1, checks: undefined };
    expect(gateOf(aRun([a, { ...b, witness: [], foundAtStep: 1 }]), { baseline: old }).findings).toMatchObject({
      a: { fails: false },
      b: { fails: true },
    });
  });

  test("only reports a property that has been widened since, until it is updated", () => {
    const rules = [{ ...RULES[0], id: "control-reachable" }];
    const found = aRun([aFinding("r", { property: "control-reachable" })], { rules });
    const old = baselineOf(aRun([], { rules }));
    expect(gateOf(found, { baseline: old }).passed).toBe(true);
    const updated = updateBaseline(old, aReport(aRun([], { rules, checks: checksWith() })));
    expect(gateOf(found, { baseline: updated }).passed).toBe(false);
  });

  test("tells apart the widenings of a property that has had two", () => {
    const after = (key: string) => aFinding("r", { property: "control-reachable", witness: [{ key }] });
    expect([1, 2, 3].map((version) => isNewerThan(after("Tab"), version))).toEqual([true, false, false]);
    expect([1, 2, 3].map((version) => isNewerThan(after("Enter"), version))).toEqual([true, true, false]);
  });

  test("spares a fault of any property that version 8 scrolls to", () => {
    const isSpared = (key: string, version: number) => isNewerThan(aFinding("s", { witness: [{ key }] }), version);
    expect([isSpared("PageDown", 7), isSpared("PageDown", 8), isSpared("Tab", 7)]).toEqual([true, false, false]);
  });

  test.each(["journey-heard", "journey-completion-heard", "journey-reply-fits"])(
    "knows that %s reports more since version 4",
    (property) => {
      expect([4, 5].map((version) => isNewerThan(aFinding("j", { property }), version))).toEqual([true, false]);
    },
  );

  test.each([
    ["no-keyboard-trap", "The page renders it again as keys are pressed."],
    ["tab-makes-progress", "The page renders it again as keys are pressed."],
    ["pointer-only-control", "A click on it changes how the page looks."],
    ["pointer-only-control", "At rest it is transparent."],
  ])("spares %s only in the case that version 6 added: %s", (property, added) => {
    const isSpared = (message: string) => isNewerThan(aFinding("w", { property, message }), 5);
    expect([added, "It fails as it always did."].map(isSpared)).toEqual([true, false]);
  });

  test("still fails the old cases of a property that gained a new one", () => {
    const named = (name: string) => aRun([{ ...b, target: { ...b.target, name } }]);
    expect(gateOf(named("shopping_cart"), { baseline }).passed).toBe(true);
    expect(gateOf(named(""), { baseline }).passed).toBe(false);
  });

  test("only reports a property, a viewport or a colour scheme that is newer than it is", () => {
    const without = baselineOf(aRun([], { rules: RULES.slice(1) }));
    expect(gateOf(aRun([a, b]), { baseline: without }).findings).toMatchObject({
      a: { status: "setup-changed", fails: false },
      b: { fails: true },
    });
    const narrow = aRun([b], { viewport: { width: 375, height: 667 } });
    const passes = (viewport, ...runs) =>
      applyGate({ ...aReport(...runs), setup: { strategy: "guided", viewport } }, { baseline }).gate.passed;
    expect(passes("1280x800, 375x667", aRun(), narrow)).toBe(true);
    expect(passes("1280x800, 375x667", aRun([b]), narrow)).toBe(false);
    expect(passes("375x667", narrow)).toBe(false);
  });

  test("does not fail a violation that a slow runner saw once and could not confirm", () => {
    const slow = baselineOf(aRun([{ ...a, tier: "review", confirmation: "seen-once" }], cutShortAt(20)));
    expect(gateOf(aRun([a]), { baseline: slow }).passed).toBe(true);
  });

  test("neither fails nor drops what axe-core had no time for", () => {
    const contrast = { ...aFinding("c"), property: "axe/color-contrast" };
    const hurried = aRun([], { stats: { axeCutShort: true } });
    expect(gateOf(aRun([contrast, a]), { baseline: baselineOf(hurried) }).findings).toMatchObject({
      c: { status: "newly-reached" },
      a: { status: "new" },
    });
    const knowing = baselineOf(aRun([contrast]));
    expect(gateOf(hurried, { baseline: knowing }).absent).toMatchObject([{ status: "not-exercised" }]);
    expect(ids(updateBaseline(knowing, aReport(hurried)))).toEqual(["c"]);
  });

  test("says fixed only after a full search or a replay", () => {
    const absence = (changes) => gateOf(aRun([], changes), { baseline }).absent[0].status;
    const replayed = (status) => ({ replays: [{ findingId: "a", status }] });
    expect(absence({})).toBe("fixed");
    expect(absence({ ...cutShortAt(1), ...replayed("fixed") })).toBe("fixed");
    expect(absence(cutShortAt(99))).toBe("not-exercised");
    expect(absence(replayed("unreachable"))).toBe("not-exercised");
    expect(absence({ url: "http://localhost/other" })).toBe("not-exercised");
  });

  test("says that the setup changed, and which properties were removed", () => {
    const report = {
      ...aReport(aRun([b], { rules: RULES.slice(1) })),
      setup: { strategy: "guided", viewport: "375x667" },
    };
    expect(applyGate(report, { baseline }).gate).toMatchObject({
      findings: { b: { status: "setup-changed" } },
      absent: [{ id: "a", status: "not-exercised" }],
      setupChanges: ["viewport was not set, and is now 375x667"],
      removedProperties: ["dialog-returns-focus"],
    });
  });

  test("keeps an ignore and its reason through an update", () => {
    const ignoring = updateBaseline(withIgnore(baseline, b, "A vendor's widget"), aReport(aRun([a])));
    expect(gateOf(aRun([b]), { baseline: ignoring }).findings.b).toEqual({
      status: "ignored",
      reason: "A vendor's widget",
      fails: false,
    });
    expect(gateOf(aRun([b]), { baseline: withoutIgnore(ignoring, b) }).passed).toBe(false);
    expect(() => withIgnore(baseline, b, " ")).toThrow("An ignore needs its reason.");
  });

  test("loses an entry only to a full search of its page", () => {
    const after = (changes) => ids(updateBaseline(baseline, aReport(aRun([], changes))));
    expect(after({})).toEqual([]);
    expect(after(cutShortAt(99))).toEqual(["a"]);
    expect(after({ url: "http://localhost/other" })).toEqual(["a"]);
    expect(after({ coverage: undefined })).toEqual(["a"]);
    expect(() => after(UNTESTED)).toThrow("The baseline was left as it was");
  });

  test("is the same bytes whatever the order, timing and host of the run", () => {
    const again = aRun([{ ...b, foundAtMs: 9, count: 3 }, a], { url: "localhost:4000/shop" });
    const text = printBaseline(baselineOf(aRun([a, b])));
    expect(printBaseline(baselineOf(again))).toBe(text);
    expect(printBaseline(readBaseline(`\ufeff${text.replaceAll("\n", "\r\n")}`, "b.json"))).toBe(text);
  });

  test("may be larger than a file that a person writes", () => {
    const text = printBaseline(baselineOf(aRun([a])));
    expect(printBaseline(readBaseline(text + " ".repeat(9 * 2 ** 20), "b.json"))).toBe(text);
  });

  test("keeps of a route only what a replay checks", () => {
    const at = (name: string) => ({ signature: name, role: "button", name, index: 0 });
    const routed = baselineOf(aRun([{ ...a, trigger: 2, route: [at("Top"), at("Edit"), at("Close")] }]));
    expect(knownFindings(routed, "/shop")).toMatchObject([{ trigger: 2, route: [null, at("Edit"), at("Close")] }]);
  });

  test("gives the witnesses to replay first on a page", () => {
    expect(knownFindings(baseline, "http://127.0.0.1:1/shop")).toMatchObject([{ id: "a", witness: a.witness }]);
    expect(knownFindings(baseline, "http://127.0.0.1:1/other")).toEqual([]);
  });
});

test("a budget, or a default that is spelled out, is not another setup", () => {
  const variants = { viewports: [{ width: 1280, height: 800 }], colorSchemes: ["light"] };
  expect(setupOf(settingsSchema.parse({ budgetMs: 1, seed: 9 }), variants)).toEqual({ strategy: "guided" });
});

test("two runs of a page are compared", () => {
  const c = aFinding("c");
  expect(compareRuns(aRun([a, b]), aRun([b, c]), SAME_SETUP)).toEqual({
    added: [c],
    remaining: [b],
    fixed: [a],
    notExercised: [],
  });
  expect(compareRuns(aRun([a]), aRun([], cutShortAt(3)), SAME_SETUP)).toMatchObject({ fixed: [], notExercised: [a] });
});

test("a finding is not fixed while a new one has its property, role and name", () => {
  const at = (id, selector) => aFinding(id, { target: { selector, role: "button", name: "Refresh" } });
  const [old, wrapped, twin] = [at("old", "main > button"), at("new", "main > div > button"), at("twin", "#twin")];

  expect(compareRuns(aRun([old]), aRun([wrapped]), SAME_SETUP)).toMatchObject({ fixed: [], notExercised: [old] });
  expect(gateOf(aRun([wrapped]), { baseline: baselineOf(aRun([old])) }).absent).toMatchObject([
    { status: "not-exercised", reason: "a new finding may be the same one" },
  ]);
  expect(compareRuns(aRun([old, twin]), aRun([twin]), SAME_SETUP).fixed).toEqual([old]);
});

describe("shards", () => {
  const siteOf = (pages: number[][]) =>
    pages.map((faults, index) =>
      aRun(
        faults.map((n) => aFinding(`f${n}`)),
        { url: `http://localhost/${index}` },
      ),
    );
  const faults = fc.uniqueArray(fc.nat(5), { maxLength: 3 });

  test("merged, they give the report of one run", () => {
    const pagesThenAndNow = fc.array(fc.tuple(faults, faults), { minLength: 1, maxLength: 6 });
    const sameReport = fc.property(pagesThenAndNow, fc.integer({ min: 1, max: 7 }), (pages, total) => {
      const baseline = baselineOf(...siteOf(pages.map(([then]) => then)));
      const runs = siteOf(pages.map(([, now]) => now));
      const shards = Array.from({ length: total }, (_, index) => {
        const shard = { index: index + 1, total };
        const mine = pagesOfShard(runs.map(({ url }) => url).reverse(), shard);
        return applyGate({ ...aReport(...runs.filter(({ url }) => mine.includes(url))), shard }, { baseline });
      });
      expect(mergeReports(shards.reverse())).toEqual(applyGate(aReport(...runs), { baseline }));
    });
    fc.assert(sameReport, { seed: 1 });
  });

  test("a blocked journey fails the merged gate too", () => {
    const journey = {
      name: "Buy",
      status: "blocked",
      steps: 1,
      effort: { keys: 0, clicks: 0, characters: 0 },
    } as const;
    expect(mergeReports([applyGate(aReport(aRun([], { journey })), {})]).gate.passed).toBe(false);
  });

  test("a missing, doubled or differently set up shard is refused", () => {
    const shard = (text: string) => ({ ...aReport(aRun()), shard: parseShard(text) });
    expect(() => mergeReports([shard("1/2")])).toThrow("Shard 2/2 is missing.");
    expect(() => mergeReports([shard("1/2"), shard("1/2")])).toThrow("Shard 1/2 is given more than once.");
    expect(() => mergeReports([shard("1/2"), { ...shard("2/2"), setup: {} }])).toThrow("different settings");
    expect(() => parseShard("0/2")).toThrow("is not a shard");
  });
});

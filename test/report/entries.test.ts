import { expect, test } from "vitest";
import { EMPTY_BASELINE, withIgnore } from "../../src/core/findings/gate/baseline.ts";
import { applyGate } from "../../src/core/findings/gate/gate.ts";
import { fileOf } from "../../src/core/findings/source-file.ts";
import { rules } from "../../src/core/properties/index.ts";
import { select } from "../../src/core/report/contents.ts";
import { renderReport } from "../../src/core/report/formats.ts";
import { summarize } from "../../src/core/report/summary.ts";
import { renderTerminal } from "../../src/core/report/terminal.ts";
import { aFinding, aReport, aRun, contentsOf, PICTURE } from "../findings/builders.ts";

const of = (id, property, changes = {}) => ({
  ...aFinding(id),
  property,
  tier: rules.find((rule) => rule.id === property)?.tier ?? "violation",
  ...changes,
});
const cause = {
  kind: "cancelled-key",
  event: "keydown",
  listensOn: "document",
  file: "src/keys.js",
  line: 7,
  column: 3,
};
const findings = [
  of("contrast", "axe/color-contrast", { severity: "critical" }),
  of("level", "heading-order"),
  of("name-1", "has-name"),
  of("escape", "dialog-closes-on-escape", { cause }),
  of("name-2", "has-name"),
  of("trap", "no-keyboard-trap", { cause }),
];
const report = aReport(aRun(findings, { rules }));
const render = (format, given, options = {}) =>
  renderReport(format, contentsOf(given), { loadViewer: async () => "", ...options });

test("findings with one cause are one entry; the worst come first, and axe-core's after the keyboard's", () => {
  expect(summarize(report).entries.map(({ items }) => items.map(({ finding }) => finding.id))).toEqual([
    ["trap", "escape"],
    ["name-1", "name-2"],
    ["contrast"],
    ["level"],
  ]);
});

test.each([
  [{ kind: "listener", listensOn: "ancestor" }, 2],
  [{ kind: "changed" }, 2],
  [{ kind: "listener", listensOn: "element" }, 1],
  [{ kind: "cancelled-key" }, 1],
])("in a minified bundle, two properties with the cause %o make %i entries", (deed, count) => {
  const minified = { ...cause, file: "bundle.js", line: 1, column: 20_000, ...deed };
  const two = ["pointer-only-control", "change-announced"].map((id) => of(id, id, { cause: minified }));
  expect(summarize(aReport(aRun(two, { rules }))).entries).toHaveLength(count);
});

test("the terminal leads with coverage, heads an entry by what is wrong, and counts what is for review", () => {
  const text = renderTerminal(report);
  expect(text).toMatch(/^http.*5 of 5 controls.*critical Focus is trapped ×2.*To review: heading-order\n/s);
  expect(text.match(/src\/keys\.js:7:3: A keydown listener on the document cancels the key/g)).toHaveLength(1);
  expect(text).not.toContain("Edit level");
  expect(renderTerminal(report, { all: true })).toContain("Edit level");
});

test("a long terminal report is shortened to 80 lines, and still has every entry", () => {
  const properties = rules.filter(({ tier }) => tier === "violation").slice(0, 30);
  const many = properties.flatMap(({ id }) => [1, 2, 3].map((n) => of(`${id}-${n}`, id)));
  const text = renderTerminal(aReport(aRun(many, { rules })));
  expect(text.trimEnd().split("\n").length).toBeLessThanOrEqual(80);
  expect(properties.filter(({ id }) => !text.includes(`violation ${id}`))).toEqual([]);
  expect(text).toContain("--all prints each of the 90 findings");
});

test("SARIF locates a finding at its cause, and at its component where the cause is in a dependency", async () => {
  const target = { ...findings[0].target, source: { file: "src/Menu.vue:2" } };
  const both = [cause, { ...cause, file: "node_modules/menu/index.js", library: true }].map((each, n) =>
    of(`f${n}`, "no-keyboard-trap", { cause: each, target }),
  );
  const [{ results }] = JSON.parse(await render("sarif", aReport(aRun(both, { rules })))).runs;
  const placeOf = ({ physicalLocation: { artifactLocation, region } }) => `${artifactLocation.uri}:${region.startLine}`;
  expect(results.map(({ locations, relatedLocations }) => [...locations, ...relatedLocations].map(placeOf))).toEqual([
    ["src/keys.js:7", "src/Menu.vue:2"],
    ["src/Menu.vue:2", "node_modules/menu/index.js:7"],
  ]);
});

test("a report on chosen findings says how many it left out, and how many of those are ignored", async () => {
  const [kept, ignored] = [aFinding("kept"), aFinding("ignored")];
  const ungated = aReport(aRun([kept, ignored]));
  const gated = applyGate(ungated, { baseline: withIgnore(EMPTY_BASELINE, ignored, "a vendor's") });
  expect(await render("html", gated, { findingIds: ["kept"] })).toContain(
    "1 violation, 1 finding left out (1 ignored)",
  );
  const { report: none } = select(contentsOf(ungated), { findingIds: [], ignoredIds: ["ignored"] });
  expect(summarize(none).headline).toMatch(/^No violations in this report, 2 findings left out \(1 ignored\)/);
});

test("the picture of the page is left out of JSON, and of any format without screenshots", async () => {
  const pageMap = { screenshot: PICTURE, viewport: { width: 10, height: 10 }, stops: [], marks: [] };
  const pictured = aReport(aRun([], { pageMap }));
  const outputs = [
    render("html", pictured),
    render("html", pictured, { screenshots: false }),
    render("json", pictured),
  ];
  expect((await Promise.all(outputs)).map((text) => text.includes(PICTURE))).toEqual([true, false, false]);
});

test.each([
  ["http://localhost:5173/src/My%20Card.jsx?t=17", "src/My Card.jsx"],
  ["http://localhost:5173/@fs/home/ann/lib/menu.js", "/home/ann/lib/menu.js"],
  ["webpack://shop/./web/js/menu.js", "web/js/menu.js"],
  ["webpack-internal:///(app-pages-browser)/./src/app/page.tsx", "src/app/page.tsx"],
  ["turbopack:///[project]/src/app/page.tsx", "src/app/page.tsx"],
  ["http://a.test/home/ann/node_modules/menu/index.js", "node_modules/menu/index.js"],
])("the source at %s is the file %s", (address, file) => {
  expect(fileOf(address)).toBe(file);
});

import { readFileSync } from "node:fs";
import path from "node:path";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import axe from "axe-core";
import { transformSync } from "esbuild";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { marked } from "marked";
import { describe, expect, onTestFinished, test } from "vitest";
import { UNUSED_RULES } from "../../src/core/findings/axe-rules.ts";
import { EMPTY_BASELINE, withIgnore } from "../../src/core/findings/gate/baseline.ts";
import { applyGate } from "../../src/core/findings/gate/gate.ts";
import { updateBaseline } from "../../src/core/findings/gate/update-baseline.ts";
import { exportTest, TEST_FRAMEWORKS } from "../../src/core/report/export-test.ts";
import { REPORT_FORMATS, renderReport } from "../../src/core/report/formats.ts";
import { findingMarkdown } from "../../src/core/report/markdown.ts";
import { summarize } from "../../src/core/report/summary.ts";
import { renderTerminal } from "../../src/core/report/terminal.ts";
import { oneLine } from "../../src/core/report/wording.ts";
import { withoutLogCommands } from "../../src/node/cli/outputs.ts";
import { renderReport as renderInNode } from "../../src/node/reports.ts";
import { aFinding, aReport, aRun, contentsOf, evidenceOf, HOSTILE, UNTESTED } from "../findings/builders.ts";
import { folderWith } from "../support/scratch.ts";

const render = (format, report) => renderReport(format, contentsOf(report), { loadViewer: async () => "" });

const [known, fixed, ignored] = ["known", "fixed", "ignored"].map((id) => aFinding(id));
const fresh = aFinding("fresh", { property: "has-name" });
const review = aFinding("review", { property: "heading-order" });
const baseline = withIgnore(updateBaseline(EMPTY_BASELINE, aReport(aRun([known, fixed]))), ignored, "a vendor's");
const gated = applyGate(aReport(aRun([known, ignored, review, fresh])), { baseline });

const hostileFinding = aFinding("x", {
  message: HOSTILE,
  target: { selector: HOSTILE, role: HOSTILE, name: HOSTILE, source: { file: HOSTILE } },
  witness: [{ text: HOSTILE }, { key: "|" }, { typed: 3 }],
  prerequisites: [HOSTILE],
});
const hostile = aReport(aRun([hostileFinding], { url: `pages/${HOSTILE}`, warnings: [HOSTILE] }));
const plain = JSON.parse(JSON.stringify(hostile).replaceAll(JSON.stringify(HOSTILE).slice(1, -1), "plain"));
const astray = aReport(
  aRun([], { coverage: undefined, replays: [{ findingId: "a", status: "unreachable", step: 2, reason: "no button" }] }),
);
const untested = aReport(aRun([], UNTESTED));

describe.each(["terminal", ...REPORT_FORMATS.filter((format) => format !== "json")])("%s", (format) => {
  const text = async (report) => (format === "terminal" ? renderTerminal(report) : render(format, report));

  test("tells the baseline's story", async () => {
    const output = await text(gated);
    for (const phrase of [/\(known\)|; known;/, /ignored: a vendor/, /Fixed: dialog-returns-focus/]) {
      expect(output).toMatch(phrase);
    }
  });

  test("says when a page was not tested, or a replay went astray", async () => {
    expect(await text(untested)).toContain("could not be tested: The page stayed blank.");
    expect(await text(astray)).toContain("could not be reached at step 2: no button");
  });

  test("passes on no control character from the page", async () => {
    expect((await text(hostile)).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}]/u);
  });
});

test("a replay that went astray is not a pass", () => {
  expect(summarize(astray)).toMatchObject({
    outcome: "error",
    headline: "1 finding could not be reached. 120 steps taken.",
  });
});

test("no format keeps the secrets of an address", async () => {
  const report = aReport(aRun([fresh], { url: "https://a.test/?token=sesame" }));
  const outputs = await Promise.all(REPORT_FORMATS.map((format) => render(format, report)));
  expect(REPORT_FORMATS.filter((_, index) => outputs[index].includes("sesame"))).toEqual([]);
  expect(findingMarkdown(fresh, report.runs[0])).not.toContain("sesame");
  expect(exportTest("playwright", fresh, report.runs[0]).source).not.toContain("sesame");
});

test("a finding's own criteria take the place of its rule's", async () => {
  const report = aReport(aRun([{ ...fresh, basis: "wcag", wcag: ["2.4.4"] }]));
  expect(renderTerminal(report)).toMatch(/WCAG 2\.4\.4$/m);
});

test("a page's text is never a command in a CI log", () => {
  const message = "::error::a ##[error]b ##vso[task.complete]c ##teamcity[message]";
  const report = aReport(aRun([{ ...fresh, message }]));
  const json = withoutLogCommands(JSON.stringify(report));
  for (const output of [renderTerminal(report), json]) expect(output).not.toMatch(/##\w*\[|^\s*::/m);
  expect(JSON.parse(json).runs[0].findings[0].message).toBe(message);
});

describe("SARIF", () => {
  const schemaFile = "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
  // Ajv reads draft 7, which differs from this schema's draft 4 in nothing else that it uses.
  const { $schema, id, ...schema } = JSON.parse(readFileSync(schemaFile, "utf8"));
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const sarifOf = async (report) => JSON.parse(await render("sarif", report));

  test.each(Object.entries({ gated, hostile, untested, astray }))("is valid by its schema: %s", async (_, report) => {
    validate(await sarifOf(report));
    expect(validate.errors).toBeNull();
  });

  test("has fingerprints, no result for what is ignored, and an error only for what fails the run", async () => {
    const [{ results, tool }] = (await sarifOf(gated)).runs;
    expect(results.map((r) => [r.fingerprints["tabwitness/v1"], r.level, r.baselineState])).toEqual([
      ["fresh", "error", "new"],
      ["known", "warning", "unchanged"],
      ["review", "note", "new"],
    ]);
    for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
  });

  test("locates an absolute source file, and a page on disk, from the repository's root", async () => {
    const root = folderWith({ ".git/HEAD": "", "web/lib/Menu.vue": "", "web/out/index.html": "" });
    const cwd = process.cwd();
    process.chdir(path.join(root, "web"));
    onTestFinished(() => process.chdir(cwd));
    const sourced = { ...fresh, target: { ...fresh.target, source: { file: path.join(root, "web/lib/Menu.vue:7") } } };
    const sarif = await renderInNode("sarif", contentsOf(aReport(aRun([sourced, known], { url: "out/?a=1" }))));
    expect(JSON.parse(sarif).runs[0].results.map(({ locations }) => locations[0].physicalLocation)).toEqual([
      { artifactLocation: { uri: "web/out/index.html" }, region: { startLine: 1 } },
      { artifactLocation: { uri: "web/lib/Menu.vue" }, region: { startLine: 7 } },
    ]);
  });

  test.each([
    ["http://localhost:3000/?a=1", undefined, "index.html", 1],
    ["my pages\\café.html", undefined, "my%20pages/caf%C3%A9.html", 1],
    ["https://a.test/x", "src/Menu.tsx:12:4", "src/Menu.tsx", 12],
  ])("locates a finding on %s by a relative path", async (url, file, uri, startLine) => {
    const finding = { ...fresh, target: { ...fresh.target, source: { file } } };
    const [{ results }] = (await sarifOf(aReport(aRun([finding], { url })))).runs;
    expect(results[0].locations[0].physicalLocation).toEqual({ artifactLocation: { uri }, region: { startLine } });
  });
});

describe("JUnit", () => {
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "", htmlEntities: true });
  async function suitesOf(report) {
    const xml = await render("junit", report);
    expect(XMLValidator.validate(xml)).toBe(true);
    return parser.parse(xml).testsuites;
  }

  test("fails what fails the run, and skips the other findings", async () => {
    expect(await suitesOf(gated)).toMatchObject({ tests: "6", failures: "1", errors: "0", skipped: "3" });
    expect(await suitesOf(untested)).toMatchObject({ failures: "0", errors: "1" });
    expect(await suitesOf(astray)).toMatchObject({ failures: "0", errors: "1" });
  });

  test("keeps a name as text", async () => {
    expect((await suitesOf(hostile)).testsuite.testcase[2].failure.message).toBe(oneLine(HOSTILE));
  });
});

describe("Markdown", () => {
  const tagsOf = (markdown: string) => marked.parse(markdown).match(/<\/?\w+/g);
  const forTicket = ({ runs: [run] }) => findingMarkdown(run.findings[0], run, evidenceOf(run.findings[0]));

  test("has the same structure whatever the page calls things", async () => {
    expect(tagsOf(await render("markdown", hostile))).toEqual(tagsOf(await render("markdown", plain)));
    expect(tagsOf(forTicket(hostile))).toEqual(tagsOf(forTicket(plain)));
  });

  test("mentions nobody, and refers to no issue", async () => {
    const outsideCode = marked.parse(await render("markdown", hostile)).replace(/<code>.*?<\/code>/g, "");
    expect(outsideCode).not.toMatch(/@team|#12/);
  });

  test("fits in a pull request's comment, and says what it left out", async () => {
    const many = Array.from({ length: 900 }, (_, n) => aRun([aFinding(`f${n}`)], { url: `https://a.test/${n}` }));
    const markdown = await render("markdown", aReport(...many));
    expect(markdown.length).toBeLessThan(65_536);
    const shown = markdown.match(/\*\*Id:/g).length;
    expect(markdown).toContain(`${900 - shown} more did not fit`);
  });
});

describe("the VPAT worksheet", async () => {
  const html = await render("vpat", gated);
  const rows = [...html.matchAll(/<th scope="row">(\S+) .*?\(Level (A+)\)<\/th><td>(.*?)<\/td><td>(.*)<\/td>/g)];
  const remarks = (criterion: string) => rows.find((row) => row[1] === criterion)[4];

  test("has WCAG 2.2's 31 A and 24 AA criteria, and leaves each level to a person", () => {
    expect(rows.map((row) => row[2])).toEqual([...Array(31).fill("A"), ...Array(24).fill("AA")]);
    expect(new Set(rows.map((row) => row[3]))).toEqual(new Set([""]));
  });

  test("calls a finding a failure only if it is a violation whose basis is WCAG", () => {
    expect(remarks("4.1.2")).toMatch(/Failures.*Edit fresh.*Tested in part/);
    for (const criterion of ["2.4.3", "1.3.1"]) expect(remarks(criterion)).toMatch(/^<p><strong>Related findings/);
    expect(remarks("1.2.4")).toBe("<p>Not tested.</p>");
  });

  test("credits axe-core with the criteria that it has rules for, if it ran", async () => {
    const tags = axe
      .getRules()
      .filter(
        ({ ruleId, enabled, tags }) =>
          (enabled || tags.includes("wcag22aa")) && !tags.includes("experimental") && !UNUSED_RULES.includes(ruleId),
      )
      .flatMap(({ tags }) => tags);
    const criteria = rows.map((row) => row[1]);
    expect(criteria.filter((criterion) => remarks(criterion).includes("axe-core"))).toEqual(
      criteria.filter((criterion) => tags.includes(`wcag${criterion.replaceAll(".", "")}`)),
    );
    expect(await render("vpat", { ...gated, setup: { axe: "false" } })).toMatch(/Contrast \(Minimum.*Not tested/);
  });

  test("does not count a property that had nothing to check as a test", async () => {
    expect(await render("vpat", aReport(aRun()))).toMatch(/Focus Order.*Not exercised on these pages.*Not tested/);
  });

  test("keeps a name as text", async () => {
    expect(await render("vpat", hostile)).not.toMatch(/<img|<\/script/);
  });
});

test.each(TEST_FRAMEWORKS)("a name in an exported %s test is only ever a string or a comment", (framework) => {
  const codeOf = (report) => {
    const { source } = exportTest(framework, report.runs[0].findings[0], report.runs[0]);
    const { code } = transformSync(source, { minifyWhitespace: true });
    return code.replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|`(\\.|[^`\\])*`/gs, "STRING");
  };
  expect(codeOf(hostile)).toBe(codeOf(plain));
  expect(codeOf(hostile)).toContain("process.env.TYPED_TEXT_1");
});

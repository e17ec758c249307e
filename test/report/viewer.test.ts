import axe from "axe-core";
import type { Page } from "puppeteer-core";
import { expect, test } from "vitest";
import { EMPTY_BASELINE, withIgnore } from "../../src/core/findings/gate/baseline.ts";
import { applyGate } from "../../src/core/findings/gate/gate.ts";
import { updateBaseline } from "../../src/core/findings/gate/update-baseline.ts";
import { renderReport } from "../../src/node/reports.ts";
import { aFinding, aReport, aRun, contentsOf, HOSTILE, UNTESTED } from "../findings/builders.ts";
import { activate, openOffline, stepThrough, textOf } from "./offline.ts";

const [known, fixed, ignored, fresh] = ["known", "fixed", "ignored", "fresh"].map((id) => aFinding(id));
const baseline = withIgnore(updateBaseline(EMPTY_BASELINE, aReport(aRun([known, fixed]))), ignored, "a vendor's");
const gated = applyGate(aReport(aRun([known, ignored, fresh])), { baseline });
const open = async (report, options?) => openOffline(await renderReport("html", contentsOf(report)), options);

test("steps through a witness key by key, from a file and with no network", async () => {
  const { page, trouble } = await open(aReport(aRun([fresh])));
  expect(await textOf(page, "h1")).toBe("1 violation. 5 of 5 controls exercised.");
  expect(await stepThrough(page)).toEqual([
    expect.stringContaining("load"),
    expect.stringContaining("Tab"),
    expect.stringContaining("Enter"),
    expect.stringMatching(/Escape\s+The fault shows here/),
  ]);
  expect(trouble).toEqual([]);
});

test("shows how each finding stands with the baseline, and opens at the one that a link names", async () => {
  const { page } = await open(gated, { hash: "#ignored" });
  expect(await textOf(page, "[role=listbox]")).toMatch(
    /Edit fresh”\s+new.*Edit known”\s+known.*Ignored.*Edit ignored/s,
  );
  expect(await textOf(page, ".detail-head")).toContain("ignored: a vendor's");
  await activate(page, "tab", "Baseline 1");
  await page.waitForSelector("::-p-text(Fixed: dialog-returns-focus)");
});

test("opens at the cause when a page could not be tested", async () => {
  const { page } = await open(aReport(aRun([], UNTESTED)));
  expect(await textOf(page)).toContain("The page stayed blank.");
});

test("keeps a name as text", async () => {
  const finding = aFinding("x", { message: HOSTILE, target: { selector: HOSTILE, role: HOSTILE, name: HOSTILE } });
  const { page, trouble } = await open(aReport(aRun([finding], { url: HOSTILE })));
  expect(await textOf(page, ".message")).toContain("</script><img src=x onerror=alert(1)><!-- ]]> &amp;");
  expect(await page.$("img")).toBeNull();
  expect(trouble).toEqual([]);
});

test("shows the text report where scripts are blocked", async () => {
  const { page } = await open(gated, { scripts: false });
  expect(await textOf(page)).toContain(fresh.message);
});

test("a file that is cut short shows the text report, and says why there is no more", async () => {
  const html = await renderReport("html", contentsOf(gated));
  const { page } = await openOffline(html.slice(0, -1_000));
  expect(await textOf(page)).toMatch(/the file is cut short.*Edit fresh/s);
});

test.each(["html", "vpat"])("axe finds nothing in the %s report", async (format) => {
  const { page } = await openOffline(await renderReport(format, contentsOf(gated)));
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
});

const many = Array.from({ length: 40 }, (_, i) => aFinding(`n${String(i).padStart(2, "0")}`));

const isInView = async (page: Page, selector: string) =>
  (await page.waitForSelector(selector)).isIntersectingViewport({ threshold: 0.5 });

test("a link leads to its finding in a long list, beside an untested page, and once the report is open", async () => {
  const { page } = await open(aReport(aRun(many), aRun([], { ...UNTESTED, url: "https://shop.test/other" })), {
    hash: "#n39",
  });
  const selected = "[role=option][aria-selected=true]";
  expect(await textOf(page, "[role=tab][aria-selected=true]")).toContain("Findings");
  await expect.poll(() => isInView(page, selected)).toBe(true);
  await activate(page, "tab", "Pages 2");
  await page.evaluate("location.hash = 'n20'");
  await expect.poll(() => textOf(page, selected)).toContain("n20");
});

test("the next finding is shown from its heading", async () => {
  const { page } = await open(
    aReport(aRun(many.map((each) => ({ ...each, prerequisites: many.map(({ id }) => id) })))),
  );
  await page.$eval(".split-detail", (pane) => pane.scrollTo({ top: 400 }));
  await page.focus("[role=listbox]");
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => isInView(page, ".detail-head h2")).toBe(true);
});

test("a narrow window shows findings to choose from", async () => {
  const { page } = await open(aReport(aRun(many)));
  await page.setViewport({ width: 320, height: 640 });
  expect(await isInView(page, "[role=option]")).toBe(true);
  expect(await page.$eval("[role=listbox]", (list) => list.clientHeight)).toBeGreaterThan(200);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(320);
});

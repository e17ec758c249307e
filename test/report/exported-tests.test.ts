import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { beforeAll, expect, test } from "vitest";
import { exportTest } from "../../src/core/report/export-test.ts";
import { packageRoot } from "../../src/node/package.ts";
import { writeReports } from "../../src/node/reports.ts";
import { aFinding, aReport, aRun } from "../findings/builders.ts";
import { press } from "../support/browser.ts";
import { startScript } from "../support/cli.ts";
import { scratchFolder } from "../support/scratch.ts";
import { onHtml, onPage } from "../support/server.ts";

const PROPERTY = "dialog-returns-focus";

/** Someone's CommonJS project. The package is copied as npm would, since Playwright compiles one that is linked. */
function project() {
  const folder = scratchFolder();
  const installed = path.join(folder, "node_modules/tabwitness");
  for (const part of ["package.json", "dist/node", "dist/extension/chrome"]) {
    cpSync(path.join(packageRoot, part), path.join(installed, part), { recursive: true });
  }
  symlinkSync(path.join(packageRoot, "node_modules"), path.join(installed, "node_modules"), "junction");
  writeFileSync(path.join(folder, "package.json"), "{}");
  return folder;
}

let run: Awaited<ReturnType<typeof press>>;

beforeAll(async () => {
  run = await press("Tab Tab Tab Tab Tab Enter Escape", onPage(`demo/repaired/?faults=${PROPERTY}`));
});

test.each([
  ["playwright", (_file: string, options) => startScript("node_modules/@playwright/test/cli.js", ["test"], options)],
  ["puppeteer", (file: string, options) => startScript(file, [], options)],
] as const)("a %s test passes on the repaired page alone", async (framework, start) => {
  const finding = run.findings.find(({ property }) => property === PROPERTY);
  const { fileName, source } = exportTest(framework, finding, { ...run, viewport: { width: 1280, height: 800 } });
  const cwd = project();
  writeFileSync(path.join(cwd, fileName), source);
  const runOn = (PAGE_URL?: string) => start(path.join(cwd, fileName), { cwd, env: { PAGE_URL } });

  expect(await runOn()).toMatchObject({ code: 1, stdout: expect.stringContaining(finding.message) });
  expect(await runOn(onPage("demo/repaired/"))).toMatchObject({ code: 0 });
  expect(await runOn(onHtml("<h1>Closed</h1><button>Back</button>"))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("unreachable"),
  });
});

test("no test is written for a finding that keys cannot show, since it would pass", async () => {
  const betweenPages = aFinding("n", { property: "navigation-consistent", witness: [] });
  const report = aReport(aRun([aFinding("a"), aFinding("j", { basis: "journey" }), betweenPages]));
  const folder = scratchFolder();
  await writeReports({ report, evidence: [] }, { playwrightTests: folder });
  expect(readdirSync(folder)).toEqual([`${PROPERTY}-a.spec.ts`]);
});

test.each([
  ["dist/", "dist/index.html"],
  ["dist/?next=/a/#/b/", "dist/index.html?next=/a/#/b/"],
  ["dist/shop.html#/cart/", "dist/shop.html#/cart/"],
])("a test of %s on disk opens %s, and not the list of a folder's files", (finalUrl, opened) => {
  const { source } = exportTest("puppeteer", aFinding("a"), { url: "dist", finalUrl });
  expect(source).toContain(`new URL("${opened}", `);
});

test("a test of a page on disk finds it from a working folder with # in its name", () => {
  const { source } = exportTest("puppeteer", aFinding("a"), { url: "dist", finalUrl: "dist/" });
  const address = /PAGE_URL \?\? (.*)\);/.exec(source)[1];
  const cwd = path.resolve("c# site");
  const url = runInNewContext(address, { URL, pathToFileURL, process: { cwd: () => cwd } });
  expect(fileURLToPath(url)).toBe(path.join(cwd, "dist/index.html"));
  expect(source).toContain('import { pathToFileURL } from "node:url";');
});

test("a test from a JSON report has the settings that the report was made with", async () => {
  const report = {
    ...aReport(aRun([aFinding("a")])),
    setup: { ready: "#app", redact: ".a, .b", standard: "wcag22aaa" },
  };
  const folder = scratchFolder();
  await writeReports({ report, evidence: [] }, { playwrightTests: folder });
  expect(readFileSync(path.join(folder, `${PROPERTY}-a.spec.ts`), "utf8")).toContain(
    '{ ready: "#app", redact: [".a, .b"], standard: "wcag22aaa" }',
  );
});

test("the config's maxSteps does not cut a Playwright test's keys short", async () => {
  const cwd = project();
  const url = onHtml("<main><h1>Shop</h1><button>One</button><button>Two</button><button>Three</button></main>");
  writeFileSync(path.join(cwd, "tabwitness.config.yaml"), "maxSteps: 2\naxe: false\nscreenshots: false\nbudget: 2m\n");
  writeFileSync(
    path.join(cwd, "keys.spec.ts"),
    `import { expect, test } from "tabwitness/playwright";
    test("keys", async ({ page, tabwitness }) => {
      await page.goto("${url}");
      const endOf = ({ report }) => report.runs[0].stats.cause ?? "complete";
      expect(endOf(await tabwitness.check("Tab Tab Tab"))).toBe("complete");
      expect(await tabwitness.explore().then(endOf, String)).toMatch(/limit on steps|budget ran out/);
    });`,
  );
  expect(await startScript("node_modules/@playwright/test/cli.js", ["test"], { cwd })).toMatchObject({ code: 0 });
});

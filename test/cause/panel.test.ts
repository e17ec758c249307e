import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { aFinding, aRun, PICTURE } from "../findings/builders.ts";
import { eventually, panelBrowser, showRun } from "../panel/open.ts";
import { startServer } from "../support/server.ts";

const openPanel = panelBrowser();

test("filters by severity, leads from the page's picture to a finding, and opens its cause in Sources", async () => {
  const source = "export {};\n\nconst original: string = document.title;\nconsole.debug(original);\n";
  const { code } = transformSync(source, {
    loader: "ts",
    minify: true,
    sourcemap: "inline",
    sourcefile: "src/keys.ts",
  });
  const server = await startServer({
    "/": `<button id="trap">Edit</button><script type="module" src="/bundle.js"></script>`,
    "/bundle.js": (_, response) => response.writeHead(200, { "content-type": "text/javascript" }).end(code),
  });
  const cause = { kind: "moved-focus", file: "src/keys.ts", line: 3, column: 7 };
  const findings = [
    aFinding("slight", { severity: "moderate", property: "has-name" }),
    aFinding("trap", { severity: "critical", cause }),
  ];
  const rect = { x: 10, y: 10, width: 40, height: 20 };
  const pageMap = {
    screenshot: PICTURE,
    viewport: { width: 400, height: 200 },
    stops: [{ role: "button", name: "Edit", rect }],
    marks: findings.map(({ id }) => ({ findingId: id, rect })),
  };
  const opened = await openPanel(server.url("/"));
  const { panel } = opened;
  await showRun(opened, aRun(findings, { url: server.url("/"), pageMap }));

  await panel.open("Coverage");
  await panel.sees(/1 of 1 stop.*A\s+critical.*B\s+moderate/s, ".page-picture");
  await panel.press("Fails: Controls have names");
  await panel.sees("Edit slight", ".detail-head");
  await eventually(() => panel.frame.evaluate(() => document.activeElement.role)).toBe("listbox");

  await panel.control("combobox", "Severity").fill("serious");
  expect(await panel.sees("1 of 2 findings shown")).toContain("Edit trap");
  await panel.press("src/keys.ts:3:7");
  await eventually(panel.shownPanel).toBe("sources");
  await panel.devtools.waitForSelector("pierce/.cm-content");
  await eventually(() => panel.devtools.$eval("pierce/.cm-content", ({ textContent }) => textContent)).toContain(
    "original: string",
  );
});

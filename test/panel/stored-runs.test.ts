import { writeFileSync } from "node:fs";
import path from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { readBaseline } from "../../src/core/findings/gate/baseline.ts";
import { readContents } from "../../src/core/report/read-contents.ts";
import { aFinding, aRun, evidenceOf, HOSTILE, PICTURE } from "../findings/builders.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";
import { chooseFile, eventually, overlayText, panelBrowser, SETUP, savedBy, showRun } from "./open.ts";

const openPanel = panelBrowser({ sharesTab: true });

const PAGE = `<button id="home">Edit home</button><textarea aria-label="Notes"></textarea>`;
const FINDINGS = [
  aFinding("home"),
  aFinding("work", { property: "has-name" }),
  aFinding("title", { property: "heading-order" }),
];

async function withRun(findings = FINDINGS, html = PAGE, timeline = []) {
  const server = await startServer();
  const url = server.html(html);
  const opened = await openPanel(url);
  await showRun(opened, aRun(findings, { url }), timeline);
  return { ...opened, server };
}

function fileOf(name: string, content: string | Uint8Array) {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

test("lists violations apart from review, and narrows them by words, tier, property and criterion", async () => {
  const { panel } = await withRun();
  await panel.sees(/Violations 2.*Edit home.*Edit work.*Needs review 1.*Edit title/s, "[role=listbox]");
  for (const [filter, value, only] of [
    ["Tier", "review", "Edit title"],
    ["Property", "has-name", "Edit work"],
    ["WCAG criterion", "2.4.3", "Edit home"],
  ]) {
    await panel.control("combobox", filter).fill(value);
    await panel.sees("1 of 3 findings shown");
    expect(await panel.text("[role=listbox]")).toContain(only);
    await panel.control("combobox", filter).fill("");
  }
  await panel.control("searchbox", "Search findings").fill("no such thing");
  await panel.sees("No finding matches");
});

test("highlights a finding's element, copies its report and reveals it in Elements", async () => {
  const opened = await withRun();
  const { panel, page } = opened;
  await page.focus("textarea");
  await panel.press("Highlight in the page");
  await eventually(() => overlayText(opened)).toContain("Closing a dialog returns focus");
  const reach = await page.$eval("#home", (button) => {
    const { x, y } = button.getBoundingClientRect();
    return [document.activeElement.localName, document.elementFromPoint(x + 5, y + 5).id];
  });
  expect(reach).toEqual(["textarea", "home"]);

  await panel.press("Copy as Markdown");
  await panel.sees("Copied");
  await page.keyboard.press("v", { commands: ["paste"] });
  expect(await page.$eval("textarea", ({ value }) => value)).toMatch(/^### .*dialog-returns-focus/s);

  await panel.pick("option", "Edit work");
  await panel.press("Highlight in the page");
  await panel.sees('Nothing to outline: button "Edit work" is not on show now');
  await eventually(() => overlayText(opened)).toBeUndefined();

  await panel.pick("option", "Edit home");
  await panel.press("Reveal in Elements");
  await eventually(panel.shownPanel).toBe("elements");
  await panel.showPanel();
  await panel.open("Settings");
  await panel.press("Use the element selected in Elements");
  await panel.sees("Scoped to #home");
});

test("an ignore needs a reason, and goes to a baseline file and comes back", async () => {
  const opened = await withRun();
  const { panel } = opened;
  await panel.press("Ignore…");
  await panel.press("Ignore");
  await panel.sees("Give a reason");
  await panel.fill("Reason", "A vendor's widget");
  await panel.press("Ignore");
  await panel.sees(/Ignored 1.*Edit home/s, "[role=listbox]");

  await panel.open("Settings");
  const { file, bytes } = await savedBy(opened, () => panel.press("Save file"));
  expect(readBaseline(bytes, "saved").ignores).toMatchObject([{ id: "home", reason: "A vendor's widget" }]);
  await chooseFile(opened, ".settings", fileOf("broken.json", "{"));
  await panel.sees("broken.json", ".problem");
  await panel.sees("1 ignore,");
  await panel.press("Forget…");
  await panel.press("Forget");
  await panel.sees("0 ignores");
  await chooseFile(opened, ".settings", file);
  await panel.sees("1 ignore,");

  await panel.open("Findings");
  await panel.sees("Ignored: A vendor's widget");
  await panel.press("Stop ignoring");
  await panel.sees("Violations 2");
});

test("a person's judgement of a review finding goes to the baseline and the VPAT, and can be undone", async () => {
  const opened = await withRun([aFinding("home", { tier: "review" })]);
  const { panel } = opened;
  await panel.press("Judge…");
  await panel.press("Save");
  await panel.sees("Choose whether to accept or dismiss it");
  await panel.press("Dismiss: it is not a fault", "radio");
  await panel.fill("Reason", "Focus goes to the new row");
  await panel.press("Save");
  await panel.sees(/Ignored 1.*Dismissed/s, "[role=listbox]");
  await panel.press("Export");
  await panel.control("combobox", "Format").fill("vpat");
  const vpat = await savedBy(opened, () => panel.press("Save"));
  expect(String(vpat.bytes)).toMatch(/Dismissed on review.*dismissed by a person: Focus goes to the new row/);
  await panel.open("Settings");
  const { bytes } = await savedBy(opened, () => panel.press("Save file"));
  expect(readBaseline(bytes, "saved").reviews).toMatchObject([{ id: "home", decision: "dismissed", by: "person" }]);
  await panel.open("Findings");
  await panel.press("Undo judgement");
  await panel.sees("Needs review 1", "[role=listbox]");
});

test("exports the chosen findings after a preview, as a bundle that it can import or as a test", async () => {
  const opened = await withRun();
  const { panel } = opened;
  await panel.press("Export");
  await panel.sees(/holds the page's text.*6 pictures.*3 of 3 findings/s, "dialog");
  await panel.press("Fails: Controls have names: button “Edit work”", "checkbox");
  await panel.sees("4 pictures", "dialog");
  await panel.press("Include pictures", "checkbox");
  const bundle = await savedBy(opened, () => panel.press("Save"));
  const { report, evidence } = await readContents(new Blob([bundle.bytes]), bundle.name);
  expect(report.runs[0].findings.map(({ id }) => id)).toEqual(["home", "title"]);
  expect(report.setup).toEqual(SETUP);
  expect(evidence.map(({ after }) => after.screenshot)).toEqual([undefined, undefined]);

  await chooseFile(opened, ".toolbar", fileOf("cut.zip", bundle.bytes.subarray(0, 2000)));
  await panel.sees("cut.zip", ".problem");
  await chooseFile(opened, ".toolbar", bundle.file);
  await panel.sees("Imported 2 findings");
  expect((await opened.client.send({ command: "listRuns" }))[0].setup).toEqual(SETUP);
  await panel.press("Export");
  const again = await savedBy(opened, () => panel.press("Save"));
  expect((await readContents(new Blob([again.bytes]), again.name)).report.leftOut).toEqual({ findings: 1, ignored: 0 });
  await panel.open("Transcript");
  await panel.sees("Edit home, button", ".transcript");

  await panel.press("Export as a bundle or a test…");
  await panel.control("combobox", "Format").fill("playwright");
  const spec = await savedBy(opened, () => panel.press("Save"));
  expect(spec.name).toMatch(/^dialog-returns-focus.*\.spec\./);
  expect(String(spec.bytes)).toContain("tabwitness/playwright");
});

test("keeps a name as text, and fetches no picture that a bundle names", async () => {
  const finding = aFinding("x", { message: HOSTILE, target: { selector: HOSTILE, role: HOSTILE, name: HOSTILE } });
  const { panel, client, server } = await withRun([]);
  const evidence = evidenceOf(finding);
  evidence.after.screenshot = server.url("/beacon.jpg");
  await client.send({
    command: "importRun",
    result: aRun([finding], { url: "http://shop.test/" }),
    evidence: [evidence],
  });
  await panel.open("Runs");
  await panel.frame.locator(".runs button::-p-text(shop.test)").click();
  await panel.sees("</script><img src=x onerror=alert(1)>", ".message");
  await panel.open("Evidence");
  await panel.sees("After");
  await panel.press("Export");
  await panel.sees("1 of 1 finding");
  expect(await panel.frame.$$("img:not([src^='data:']), image:not([href^='data:'])")).toEqual([]);
  expect(server.requests.map(({ url }) => url)).not.toContain("/beacon.jpg");
});

test("a timeline of 10,000 steps draws only those in view, and the keyboard reaches the last", async () => {
  const { entry } = evidenceOf(FINDINGS[0]).steps[1];
  const timeline = Array.from({ length: 10_000 }, (_, index) => ({ ...entry, index }));
  Object.assign(timeline[9_999], {
    changes: [{ element: 'button "Filters"', attribute: "expanded", from: "false", to: "true" }],
    announcements: ["3 results"],
    obligations: [{ property: "dialog-returns-focus", about: 'dialog "Address"' }],
    findings: ["home"],
  });
  const { panel } = await withRun(FINDINGS, PAGE, timeline);
  await panel.open("Timeline");
  await panel.sees("10000 steps");
  await panel.frame.focus("[role=listbox]");
  await panel.devtools.keyboard.press("End");
  await panel.sees(/Step 10000.*expanded false.*true.*3 results.*Still owed.*dialog "Address"/s, ".step");
  expect((await panel.frame.$$("[role=option]")).length).toBeLessThan(150);
  await panel.control("combobox", "Steps to show").fill("Steps with findings");
  await panel.sees(/\b1 step\b/, ".list-bar");
  await panel.press("Show finding");
  await panel.sees("Edit home", ".message");
});

test("clears past runs once that is confirmed", async () => {
  const { panel, client } = await withRun();
  await panel.open("Runs");
  await panel.press("Clear past runs…");
  await panel.press("Clear");
  await panel.sees("No runs yet");
  expect(await client.send({ command: "listRuns" })).toEqual([]);
});

test("names the component that a development build of React, Vue or Svelte says rendered the element", async () => {
  const html = `<button id="react"></button><p id="basket"><button id="vue"></button></p><button id="svelte"></button>
    <script>
      const stack = "Error\\n    at jsxDEV (http://a.test/react.js:1:1)\\n    at Card (http://a.test/src/Card.jsx?t=1:4:9)";
      react.__reactFiber$x = { _debugOwner: { type: function Card() {} }, _debugStack: { stack } };
      basket.__vueParentComponent = { type: { __file: "/app/Basket.vue" } };
      svelte.__svelte_meta = { loc: { file: "src/Toast.svelte" } };
    </script>`;
  const sources = { react: "<Card> src/Card.jsx", vue: "<Basket> /app/Basket.vue", svelte: "<Toast> src/Toast.svelte" };
  const { panel } = await withRun(
    Object.keys(sources).map((id) => aFinding(id)),
    html,
  );
  for (const [id, source] of Object.entries(sources)) {
    await panel.pick("option", id);
    expect(await panel.sees(new RegExp(source.replace(" ", "\\s+")), ".facts")).toContain("Source");
  }
});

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

test("shows a run's first warnings above its findings and all under Coverage, and folds them in a low panel", async () => {
  const url = (await startServer()).html(PAGE);
  const opened = await openPanel(url);
  const { panel } = opened;
  const warnings = ["First", "Second", "Third", "Fourth", "Fifth"].map(
    (nth) => `${nth} thing that may have gone wrong.`,
  );
  await showRun(opened, aRun(FINDINGS, { url, warnings }));
  await panel.sees(/First.*Second.*Third.*And 2 more warnings/s, ".banners");
  await panel.press("See coverage");
  await panel.sees(/First.*Fourth.*Fifth/s, ".page");
  await panel.open("Findings");
  await panel.dock("bottom", 220);
  await panel.control("button", "Full notes").wait();
  const lowestEdge = () =>
    panel.frame.$eval(
      "[role=option]",
      (row) => row.getBoundingClientRect().bottom - document.querySelector(".status-bar").getBoundingClientRect().top,
    );
  await eventually(lowestEdge).toBeLessThanOrEqual(0);
  await panel.press("Full notes");
  await eventually(lowestEdge).toBeGreaterThan(0);
});

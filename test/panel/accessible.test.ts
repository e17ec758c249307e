import { readFileSync } from "node:fs";
import path from "node:path";
import axe from "axe-core";
import { expect, test } from "vitest";
import { settingsSchema } from "../../src/core/settings/settings.ts";
import { extensionFolder } from "../../src/node/package.ts";
import { fileAt, listenLocally, sendFile } from "../../src/node/static-server.ts";
import { aFinding, aRun, evidenceOf } from "../findings/builders.ts";
import { explore } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { panelBrowser, showRun } from "./open.ts";

const openPanel = panelBrowser();

const formula = [
  { text: "always(closes implies next(", failed: false },
  { text: "hasFocus(invoker)", failed: true },
  { text: "))", failed: false },
];
const FINDINGS = [aFinding("home", { formula }), aFinding("title", { property: "heading-order" })];
const TIMELINE = evidenceOf(FINDINGS[0]).steps.map(({ entry }) => entry);

const runOn = (url: string) =>
  aRun(FINDINGS, {
    url,
    warnings: ["A request looks like a change."],
    blocked: [{ method: "POST", endpoint: "/api/basket", count: 2 }],
    coverage: {
      seen: 5,
      exercised: 4,
      sampled: 0,
      skipped: [{ role: "link", name: "Log out", reason: "It logs out." }],
    },
  });

async function withRun() {
  const url = (await startServer()).html("<button>Edit home</button>");
  const opened = await openPanel(url);
  return { ...opened, show: () => showRun(opened, runOn(url), TIMELINE) };
}

test("axe-core finds nothing in any view or dialog, in either theme and docking", async () => {
  const { panel, show } = await withRun();
  await panel.frame.evaluate(axe.source);
  const problems: string[] = [];
  async function scan(where: string) {
    for (const [theme, side, size] of [
      ["light", "right", 400],
      ["dark", "bottom", 400],
    ] as const) {
      await panel.setTheme(theme);
      await panel.dock(side, size);
      const { violations } = await panel.frame.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })");
      problems.push(...violations.map(({ id, nodes }) => `${where}, ${theme}: ${id} ${nodes[0].html}`));
    }
  }
  await scan("Welcome");
  await show();
  for (const tab of [
    "Overview",
    "Evidence",
    "Transcript",
    "Fix",
    "Timeline",
    "Coverage",
    "Journey",
    "Runs",
    "Settings",
    "Findings",
  ]) {
    await panel.open(tab);
    await panel.sees(tab, `[role=tab][aria-selected=true][id$=${tab}]`);
    await scan(tab);
  }
  await panel.pick("option", "Edit title");
  for (const button of ["Export", "Ignore…", "Judge…", "Replay"]) {
    await panel.press(button);
    await panel.sees("Cancel", "dialog");
    await scan(button);
    await panel.press("Cancel");
  }
  expect(problems).toEqual([]);
});

test("the keyboard alone reads a finding, ignores it and changes view, and focus is never lost", async () => {
  const { panel, show } = await withRun();
  await show();
  const focused = () =>
    panel.frame.evaluate(() => {
      const element = document.activeElement as HTMLInputElement;
      if (element === document.body) return "nothing";
      return (element.ariaLabel ?? (element.labels?.[0] ?? element).textContent).trim();
    });
  const press = async (...keys) => {
    for (const key of keys) await panel.devtools.keyboard.press(key);
  };
  async function tabTo(name: string) {
    const passed: string[] = [];
    while (passed.at(-1) !== name && passed.length < 30) {
      await press("Tab");
      passed.push(await focused());
    }
    expect(passed.at(-1)).toBe(name);
    expect(passed).not.toContain("nothing");
  }

  await tabTo("Findings");
  await press("ArrowDown");
  await panel.sees("Edit title", ".message");
  await tabTo("Ignore…");
  await press("Enter");
  await panel.sees("Reason", "dialog");
  await press("Escape");
  await panel.frame.waitForSelector("dialog", { hidden: true });
  expect(await focused()).toBe("Ignore…");
  await press("Space");
  await panel.sees("Reason", "dialog");
  // On a busy machine the next key comes before the frame in which the browser tells of the close.
  await panel.frame.evaluate(async () => {
    document.querySelector("dialog").requestClose();
    (document.activeElement as HTMLElement).click();
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  });
  expect(await panel.text("dialog[open]")).toContain("Reason");
  await panel.devtools.keyboard.type("Decorative\n");
  await panel.sees("Ignored on this site", ".status-bar [role=status]");
  await panel.frame.waitForSelector("dialog", { hidden: true });
  expect(await focused()).toBe("Stop ignoring");
  await tabTo("Overview");
  await press("ArrowRight");
  await tabTo("Next key");
  await press("Enter", "Enter", "Enter", "Enter");
  await panel.sees(/Step 4 of 4/);
  expect(await focused()).toBe("Next key");

  await panel
    .control("button", "See coverage")
    .map((button) => button.focus())
    .wait();
  await press("Enter");
  expect(await focused()).toBe("Coverage");
  await press("End");
  await tabTo("Budget, in seconds");
  await tabTo("Forget…");
});

/**
 * No extension may work on an extension's page, so the built panel is served as a web page. It is the panel's own
 * code; only the browser's side of the extension API is stood in for.
 */
test("Tabwitness finds no violation in its own panel", async () => {
  const standIn = readFileSync(new URL("stand-in-api.js", import.meta.url), "utf8");
  const stored = {
    settings: settingsSchema.parse({}),
    result: runOn("http://shop.test/"),
    evidence: FINDINGS.map(evidenceOf),
    timeline: TIMELINE,
  };
  const html = readFileSync(path.join(extensionFolder, "panel.html"), "utf8").replace(
    "<script",
    () => `<script>const stored = ${JSON.stringify(stored)};${standIn}</script><script`,
  );
  const server = await listenLocally(async (request, response) => {
    if (request.url === "/") return response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(html);
    const file = await fileAt(extensionFolder, request.url);
    return file ? sendFile(response, file) : response.writeHead(404).end();
  });
  const run = await explore(`${server.origin}/`, { ready: "[role=listbox]" }).finally(server.close);
  expect(run.findings.filter(({ tier }) => tier === "violation").map(({ message }) => message)).toEqual([]);
  for (const property of ["dialog-returns-focus", "dialog-closes-on-escape", "composite-arrows", "has-name"]) {
    expect(run.properties[property].held, property).toBeGreaterThan(0);
  }
});

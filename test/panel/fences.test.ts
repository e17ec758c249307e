import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { inWorker } from "../browser/tab.ts";
import { aFinding, aReport, aRun } from "../findings/builders.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";
import { chooseFile, eventually, panelBrowser, QUICK } from "./open.ts";

const openPanel = panelBrowser();

const lastRun = async ({ client }) => (await client.send({ command: "listRuns" }))[0];

async function ended(opened, kind: string) {
  await eventually(() => lastRun(opened)).toMatchObject({ kind, status: "ended" });
  return lastRun(opened);
}

async function lastTimeline(opened) {
  return JSON.stringify(await opened.client.send({ command: "getTimeline", runId: (await lastRun(opened)).id }));
}

const prefer = ({ extension }, site: string, settings) =>
  inWorker(`chrome.storage.local.set(${JSON.stringify({ [`preferences:${site}`]: { settings } })})`, extension);

test("a replay of an imported JSON report keeps its selectors, and takes the endpoints of the site that it loads", async () => {
  const post = "fetch('/save', { method: 'POST' })";
  const server = await startServer({
    "/": `<button id="home" onclick="${post}">Edit home <span class="who">Annika</span> <i>Berg</i></button>`,
  });
  const opened = await openPanel(server.url("/"), { settings: { allowRequests: ["POST /save"] } });
  const { panel } = opened;
  const url = `${server.otherOrigin}/`;
  await prefer(opened, server.otherOrigin, { redact: ["i"] });
  const file = path.join(scratchFolder(), "report.json");
  writeFileSync(file, JSON.stringify({ ...aReport(aRun([aFinding("home")], { url })), setup: { redact: ".who" } }));
  await chooseFile(opened, ".toolbar", file);
  await panel.sees("Imported 1 finding");
  await panel.press("Re-check");
  await panel.press(`A fresh load of ${url}`, "radio");
  await panel.frame.locator("dialog [type=submit]").click();
  await ended(opened, "replay");
  const timeline = await lastTimeline(opened);
  expect(timeline).toContain("Edit home");
  expect.soft(timeline).not.toContain("Annika");
  expect.soft(timeline).not.toContain("Berg");
  expect(server.writes().map((write) => write.url)).toEqual([]);
});

test("Resume keeps to the fences that were put up since the run stopped, and spends consent to write", async () => {
  const server = await startServer({ "/": "<h1>Shop</h1>" });
  const settings = { ...QUICK, ready: "button" };
  const opened = await openPanel(server.url("/"), { settings: { ...settings, allowRequests: ["POST /save"] } });
  const { panel } = opened;
  await panel.press("Explore");
  await panel.press("Stop");
  await panel.sees("Explore stopped");
  server.routes["/"] = `<button onclick="fetch('/save', { method: 'POST' })">Keep <i>Annika</i></button>
    <button id="chat" onclick="fetch('/chat')">Chat</button>`;
  await prefer(opened, server.origin, { ...settings, redact: ["i"], exclude: ["#chat"] });
  await panel.open("Settings");
  await panel.press("Allow all writes, for the next run only", "checkbox");
  await panel.open("Findings");
  await panel.press("Resume");
  await panel.sees(/Explore (in)?complete/, ".status-bar");
  const timeline = await lastTimeline(opened);
  expect(timeline).toContain("Keep");
  expect.soft(timeline.includes("Annika")).toBe(false);
  expect.soft(server.requests.map(({ url }) => url)).not.toContain("/chat");
  expect.soft(server.writes().map(({ url }) => url)).toEqual([]);
  expect(await panel.text(".status-bar")).not.toContain("Next run may write");
});

test("a resumed run does not claim the consent to write that its first part had", async () => {
  const server = await startServer({ "/": "<h1>Shop</h1>" });
  const opened = await openPanel(server.url("/"), { settings: QUICK });
  const { panel, client, tabId } = opened;
  const settings = { ...QUICK, ready: "button", allowWrites: true };
  const { id: runId } = await client.send({ command: "start", tabId, task: { kind: "explore" }, settings });
  await panel.sees("Writes allowed", ".status-bar");
  await panel.press("Stop");
  await panel.sees("Explore stopped");
  await client.send({ command: "resume", runId, tabId });
  await panel.sees("Exploring", ".status-bar");
  expect(await panel.text(".status-bar")).not.toContain("Writes allowed");
  await client.send({ command: "stop", runId });
});

test("a run in a duplicate tab redacts what was typed under Watch in the tab itself", async () => {
  const server = await startServer({
    "/": `<input aria-label="Name" oninput="sessionStorage.who = value"><button id="hello"></button>
      <script>hello.textContent = "Hello " + (sessionStorage.who ?? "")</script>`,
  });
  const opened = await openPanel(server.url("/"), { settings: QUICK });
  const { panel, page } = opened;
  await panel.press("Watch", "switch");
  await panel.sees("Watching", ".status-bar");
  await eventually(() => lastTimeline(opened)).toContain("load");
  await page.bringToFront();
  await page.type("input", "Annika");
  await page.keyboard.press("Tab");
  await eventually(() => lastTimeline(opened)).toContain("Hello");
  await panel.press("Explore");
  await panel.press("Start exploring");
  expect((await ended(opened, "explore")).tabId).not.toBe(opened.tabId);
  expect((await lastTimeline(opened)).match(/Hello [^\s",\\]+/)?.[0]).toBe("Hello [redacted]");
});

test("a Watch that goes to another site goes by the selectors of that site", async () => {
  const server = await startServer({
    "/": "<h1>Start</h1>",
    "/account": "<button>Hello <i>Annika</i></button><button></button>",
  });
  const opened = await openPanel(server.url("/"), { settings: { exclude: ["button"] } });
  const { panel, page } = opened;
  await prefer(opened, server.otherOrigin, { redact: ["i"] });
  await panel.press("Watch", "switch");
  await panel.sees("Watching", ".status-bar");
  await page.goto(`${server.otherOrigin}/account`);
  await eventually(async () => (await lastRun(opened)).result.finalUrl).toContain("/account");
  await page.bringToFront();
  await page.keyboard.press("Tab");
  await eventually(() => lastTimeline(opened)).toContain("Hello");
  expect(await lastTimeline(opened)).not.toContain("Annika");
  await page.keyboard.press("Tab");
  await eventually(async () => (await lastRun(opened)).result.findings.map(({ property }) => property)).toContain(
    "has-name",
  );
});

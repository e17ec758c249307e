import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startServer } from "../support/server.ts";
import { eventually, panelBrowser, QUICK } from "./open.ts";

const openPanel = panelBrowser();

const runsIn = async ({ client, tabId }) =>
  (await client.send({ command: "listRuns" })).filter((run) => run.tabId === tabId);

test("settings reach the run and stay with their site, stored ones are read, and consent to write is spent by one run", async () => {
  const server = await startServer({ "/": "<button>One</button>" });
  const opened = await openPanel(server.url("/"));
  const { panel, page } = opened;
  await panel.open("Settings");
  await panel.fill("Budget, in seconds", "soon");
  await panel.fill("Leave alone", "a >");
  await panel.devtools.keyboard.press("Tab");
  await panel.sees(/Not saved: give a time above zero.*Not saved: "a >" is not a CSS selector/s);
  await panel.control("combobox", "Strategy").fill("random");
  await panel.fill("Budget, in seconds", " 2m ");
  await panel.fill("Leave alone", " .ads \r\n\r\n#chat");
  await panel.fill("Seed", "7");
  await panel.devtools.keyboard.press("Tab");
  await panel.control("combobox", "Standard").fill("wcag21aa");
  await panel.press("Motion", "checkbox");
  await panel.frame.locator("summary").click();
  await panel.frame.locator("label::-p-text(has-name)").click();
  await panel.press("Allow all writes, for the next run only", "checkbox");
  await panel.sees("Next run may write");
  for (const allowWrites of [true, false]) {
    await panel.press("Explore");
    await panel.press("Stop");
    await panel.sees("Explore stopped");
    const [{ settings }] = await runsIn(opened);
    expect(settings).toMatchObject({
      budgetMs: 120_000,
      strategy: "random",
      seed: 7,
      standard: "wcag21aa",
      conditions: ["zoom", "spacing", "forced-colors", "focus-contrast", "hover"],
      disabled: ["has-name"],
      exclude: [".ads", "#chat"],
      allowWrites,
    });
  }

  await page.goto(server.otherOrigin);
  await panel.sees("Find the faults");
  expect(await panel.text(".status-bar")).not.toContain("Scoped");
  await page.goto(server.origin);
  await panel.sees(/Explore stopped.*Scoped/s, ".status-bar");

  // The first stored format is read, and a newer one starts no run.
  const sample = JSON.parse(readFileSync("test/samples/preferences-v1.json", "utf8"));
  const store = (value) =>
    panel.frame.evaluate((items) => chrome.storage.local.set(items), { [`preferences:${server.origin}`]: value });
  await store(sample);
  await panel.sees(/From here.*Scoped.*1 off/s, ".status-bar");
  await store({ ...sample, version: 2 });
  await panel.sees("saved by a newer Tabwitness", ".problem");
  await panel.press("Dismiss");
  await panel.press("Explore");
  await panel.sees("saved by a newer Tabwitness", ".problem");
  expect(await runsIn(opened)).toHaveLength(2);
});

test("Explore and Resume offer a duplicate tab when a field was edited, and leave the edit alone", async () => {
  const server = await startServer({ "/": `<input aria-label="Note">` });
  const opened = await openPanel(server.url("/"), { settings: { ...QUICK, ready: "button" } });
  const { panel, page, client, tabId } = opened;
  await page.type("input", "half a thought");
  await panel.press("Explore");
  await panel.sees("Fields on this page were edited", "dialog");
  await panel.press("Start exploring");
  await eventually(async () => (await client.send({ command: "listRuns" }))[0]?.result.url).toBe(server.url("/"));
  await client.send({ command: "stop", runId: (await client.send({ command: "listRuns" }))[0].id });
  server.routes["/"] += "<button>One</button>";
  await page.bringToFront();
  await panel.press("Resume");
  await panel.press("Resume exploring");
  await eventually(async () => (await client.send({ command: "listRuns" }))[0]).toMatchObject({
    status: "ended",
    result: { url: server.url("/"), stats: { stoppedBecause: "complete" } },
    tabId: expect.toSatisfy((id) => id !== tabId),
  });
  await page.bringToFront();
  await panel.sees("Explore complete", ".status-bar");
  expect(await page.$eval("input", ({ value }) => value)).toBe("half a thought");
});

test("announces a warning, offers the endpoints that it held back, and lets the chosen one through", async () => {
  const search = "fetch('/search', { method: 'POST' })";
  const server = await startServer({ "/": `<button onclick="${search}">Search</button>` });
  const { panel } = await openPanel(server.url("/"), { settings: { ...QUICK, fromHere: true } });
  await panel.press("Explore");
  await panel.sees(/Explore complete.* 1 warning\./, ".status-bar [role=status]");
  await panel.sees(/The page was not reloaded.*Held back \d+ write/s, ".banners");
  expect(server.writes()).toEqual([]);
  await panel.press("See coverage");
  await panel.frame.locator("label::-p-text(/search)").click();
  await panel.press("Explore");
  await eventually(() => server.writes().map(({ url }) => url)).toContain("/search");
});

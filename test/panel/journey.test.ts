import { expect, test } from "vitest";
import { startServer } from "../support/server.ts";
import { chooseFile, eventually, overlayText, panelBrowser, savedBy } from "./open.ts";

const openPanel = panelBrowser();

const pageWith = (control: string) =>
  `<main><h1>News</h1><input aria-label="Email"> ${control} <p role="status" id="news"></p></main>`;
const SUBSCRIBE = `onclick="news.textContent = 'Subscribed'">Subscribe`;

test("a journey recorded from Watch runs, names the step that a fault blocks, and never keeps what was typed", async () => {
  const server = await startServer({ "/": pageWith(`<button ${SUBSCRIBE}</button>`) });
  const opened = await openPanel(server.url("/"));
  const { panel, page, client } = opened;
  await panel.open("Journey");
  await panel.press("Record");
  await panel.sees(/Watching [1-9]/, ".status-bar");
  await page.bringToFront();
  await page.keyboard.press("Tab");
  await eventually(() => overlayText(opened)).toContain("Email");
  await page.keyboard.type("jo@shop.test");
  await page.keyboard.press("Tab");
  await eventually(() => overlayText(opened)).toContain("Subscribe");
  await page.keyboard.press("Enter");
  await eventually(() => overlayText(opened)).toContain("Subscribed");
  await panel.press("Finish recording");
  await panel.sees("Recorded 3 steps");
  const { file, bytes } = await savedBy(opened, () => panel.press("Save"));
  expect(String(bytes)).toMatch(/env: TYPED_EMAIL.*activate: button "Subscribe".*hear:\s+- Subscribed/s);

  async function run() {
    await panel.press("Run journey");
    await panel.frame.locator("[name=TYPED_EMAIL]").fill("jo@shop.test");
    await panel.press("Run");
  }
  await run();
  await panel.sees('Journey "My journey": completed', ".journey");

  await panel.fill("Journey", "steps:\n  - actvate: Subscribe\n");
  await panel.press("Run journey");
  await panel.sees("journey.yaml:2", ".problem");
  expect(await panel.text(".journey")).not.toContain("completed");
  await chooseFile(opened, ".journey", file);
  await panel.press("Replace");
  server.routes["/"] = pageWith(`<span role="button" style="cursor: pointer" ${SUBSCRIBE}</span>`);
  await run();
  await panel.sees(/blocked at step 2.*Subscribe/s, ".journey");

  server.routes["/other/"] = "<main><h1>Other</h1><button>Only here</button></main>";
  await panel.fill("Journey", "name: Elsewhere\nurl: /other/\nsteps:\n  - goTo: Only here\n");
  await panel.press("Run journey");
  await panel.sees('Journey "Elsewhere": completed', ".journey");
  await chooseFile(opened, ".journey", file);
  await panel.press("Replace");

  const runs = await client.send({ command: "listRuns" });
  const timelines = await Promise.all(runs.map(({ id }) => client.send({ command: "getTimeline", runId: id })));
  const stored = await panel.frame.evaluate("chrome.storage.local.get()");
  expect(JSON.stringify([runs, timelines, stored])).not.toContain("jo@shop.test");
  await panel.devtools.close();
  const again = await opened.openDevTools();
  await again.open("Journey");
  await eventually(() => again.frame.evaluate("document.querySelector('textarea')?.value")).toBe(String(bytes));
});

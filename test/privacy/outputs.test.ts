/** Every secret has "sesame" in it. */
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { explore, replay } from "../../src/node/index.ts";
import { parseKeys } from "../../src/node/keys.ts";
import { writeReports } from "../../src/node/reports.ts";
import { unzip } from "../report/zip.ts";
import { openPage, runIn } from "../support/browser.ts";
import { folderWith } from "../support/scratch.ts";
import { otherOrigin, startServer } from "../support/server.ts";
import { watch } from "../support/watch.ts";
import { coloursIn } from "./colours.ts";

const leaksIn = (text: string) => text.match(/.{0,60}sesame.{0,30}/gi) ?? [];

const picturesOf = (evidence) =>
  evidence.flatMap(({ before, after }) => [before?.screenshot ?? [], after.screenshot ?? []].flat());

const HOME = `<main><h1 style="background: #0f0">Home</h1>
  <ul><li><button>Help</button></li><li><button id="me" style="color: #f0f; font: bold 40px sans-serif" onclick="this.remove()"></button></li></ul></main>
  <script>me.textContent = "Account of " + localStorage.user.toUpperCase()</script>`;

const login = (next: string) =>
  `<main><label>User <input id="user"></label>
  <button onclick="localStorage.user = user.value; location = '${next}'">Log in</button></main>`;

test("no file or event of a crawl holds the set-up journey's secret or a link's token, and its findings replay", async () => {
  const server = await startServer({
    "/login": login("/"),
    "/": `<main><h1>Welcome</h1><a href="/u/open.sesame?token=sesame-link">Profile</a></main>`,
    "/u/open.sesame": HOME,
  });
  const steps = `[{ type: { env: NAME }, into: User }, { activate: Log in }, { finish: Welcome }]`;
  const folder = folderWith({ "login.yaml": `url: /login\nsteps: ${steps}` });
  const at = (name: string) => path.join(folder, name);
  const options = { setup: at("login.yaml"), env: { NAME: "open.sesame@a.test" }, axe: false, budgetMs: 150_000 };
  const events = [];

  const outcome = await explore(server.url("/"), {
    ...options,
    disabled: ["shortcut-can-be-disabled", "reserved-keys-free"],
    conditions: [],
    crawl: 1,
    ...{ baseline: at("baseline"), updateBaseline: true, history: at("history"), checkpoints: at("resume") },
    onEvent: (event) => events.push(event),
  });
  const formats = ["json", "markdown", "sarif", "junit", "vpat", "bundle", "puppeteerTests"];
  await writeReports(outcome, Object.fromEntries(formats.map((format) => [format, at(format)])));

  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const texts = files.map((entry) => readFileSync(path.join(entry.parentPath, entry.name), "utf8"));
  const bundled = Object.values(unzip(readFileSync(at("bundle"))));
  expect(leaksIn([...texts, ...bundled, JSON.stringify([outcome, events])].join("\n"))).toEqual([]);
  expect(outcome.report.runs[1].url).toBe(server.url("/u/REDACTED?token=REDACTED"));
  expect(await coloursIn(picturesOf(outcome.evidence))).toEqual(["green"]);
  const again = await replay(outcome, { ...options, findings: ["focus-survives-activation"] });
  expect(again.report.runs[0].replays).toMatchObject([{ status: "still-fails" }]);
  await expect(replay(at("json"))).rejects.toThrow("Give the whole address with --url");
});

test("what was typed under Watch stays out of a later replay in that tab, which still finds the fault", async () => {
  const server = await startServer({ "/login": login("/u/open.sesame"), "/u/open.sesame": HOME });
  const { tab, findings, events } = await watch(server.url("/login"), async ({ page, press, committed }) => {
    await press("Tab");
    await page.keyboard.type("open.sesame@a.test");
    await press("Tab");
    await page.keyboard.press("Enter");
    await committed("load", 2);
    await press("Tab Tab Enter");
    await committed("Enter", 2);
  });
  const finding = findings.find(({ property }) => property === "focus-survives-activation");

  const task = { kind: "replay", findings: [{ ...finding, url: undefined }], shrink: true } as const;
  const confirmed = await runIn({ ...tab, url: finding.url }, task, { screenshots: true });

  expect(confirmed.replays).toMatchObject([{ status: "still-fails" }]);
  expect(leaksIn(JSON.stringify([events, confirmed]))).toEqual([]);
  expect(await coloursIn(picturesOf(confirmed.evidence))).toEqual(["green"]);
});

test("text typed before a run from here stays out of it, in a shadow root too", async () => {
  const server = await startServer({
    "/": `<main><div id="host"></div>
      <button onclick="document.title = field.value; location = '${otherOrigin}/?q=' + field.value">Find</button>
      <button onclick="this.remove()">Hide</button></main>
      <script>const field = host.attachShadow({ mode: "closed" }).appendChild(document.createElement("input"))</script>`,
  });
  const tab = await openPage(server.url("/"));
  await tab.page.keyboard.press("Tab");
  await tab.page.keyboard.type("open sesame");

  const run = await runIn(tab, { kind: "check", witness: parseKeys("Tab Enter Tab Enter") }, { fromHere: true });

  expect(await tab.page.title()).toBe("open sesame");
  expect(JSON.stringify(run.evidence)).toContain("/?q=REDACTED");
  expect(leaksIn(JSON.stringify(run))).toEqual([]);
});

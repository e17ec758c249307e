import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { aFinding, aReport, aRun, cutShortAt } from "../findings/builders.ts";
import { KEYS_OF_THE_PAGE } from "../support/browser.ts";
import { tabwitness } from "../support/cli.ts";
import { folderWith, scratchFolder } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";

const QUICK = ["--no-axe", "--no-screenshots", "--budget", "2m", "--disable", KEYS_OF_THE_PAGE.join()];

const page = (body: string) => `<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1>${body}</main>`;
const UNNAMED = '<button style="padding: 1em"></button>';
const OFF_SCREEN = '<a href="#x" style="position: absolute; left: -999px">Hidden</a>';

const readJson = (...parts: string[]) => JSON.parse(readFileSync(path.join(...parts), "utf8"));
const propertiesOf = ({ runs }) => runs.flatMap(({ findings }) => findings.map(({ property }) => property));

test("a fault goes from explore through a bundle to a replay, and a baseline lets only new faults fail", async () => {
  const cwd = folderWith({ "my shop.html": page(UNNAMED), "fixed.html": page("<button>Buy</button>") });
  const cli = (...args: string[]) => tabwitness(args, { cwd });

  const found = await cli("explore", "my shop.html", ...QUICK, "--json", "out/run.json", "--bundle", "out/run.zip");
  expect(found).toMatchObject({ code: 1, stdout: expect.stringContaining("violation has-name") });
  expect(found.stdout + found.stderr).not.toContain("\x1b");
  expect(readJson(cwd, "out/run.json")).toMatchObject({
    formatVersion: 1,
    runs: [{ url: "my shop.html", findings: [{ property: "has-name" }], stats: { stoppedBecause: "complete" } }],
  });

  const converted = await cli("report", "out/run.zip", "--sarif", "-", "--html", "out/run.html");
  expect(converted.code).toBe(0);
  expect(JSON.parse(converted.stdout).runs[0].results).toMatchObject([{ ruleId: "has-name" }]);
  expect(existsSync(path.join(cwd, "out/run.html"))).toBe(true);

  expect(await cli("replay", "out/run.zip", "--url", "fixed.html", ...QUICK)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(": fixed"),
  });

  writeFileSync(path.join(cwd, "tabwitness.config.yaml"), "urls: my shop.html\nbaseline: known.json\n");
  expect((await cli("merge", "out/run.json", "--update-baseline")).code).toBe(0);
  writeFileSync(path.join(cwd, "my shop.html"), page(UNNAMED + OFF_SCREEN));
  const { code, stdout } = await cli("explore", ...QUICK);
  expect(code).toBe(1);
  expect(stdout).toContain("has-name (known");
  expect(stdout).toContain("focus-never-hidden (new");
});

test("a fault behind a write is found and replayed with the config's recorded answers", async () => {
  const entry = {
    request: { method: "POST", url: "http://localhost/save" },
    response: { status: 200, content: { size: 2, text: "{}" } },
  };
  const cwd = folderWith({
    "shop.html": page(`<button onclick="fetch('/save', { method: 'POST' }).then(() => this.remove())">Keep</button>`),
    "shop.har": JSON.stringify({ log: { entries: [entry] } }),
    "tabwitness.config.yaml": "har: shop.har\n",
  });
  const failing = { code: 1, stdout: expect.stringContaining("focus-survives-activation") };

  expect(await tabwitness(["explore", "shop.html", ...QUICK, "--bundle", "run.zip"], { cwd })).toMatchObject(failing);
  expect(await tabwitness(["replay", "run.zip", ...QUICK], { cwd })).toMatchObject(failing);
});

test("a page that cannot be tested exits 2 with the cause, and the other pages are still reported", async () => {
  const server = await startServer({ "/": page(UNNAMED) });
  const { code, stdout, stderr } = await tabwitness([
    "explore",
    server.url("/missing"),
    server.url("/"),
    ...QUICK,
    "--json",
    "-",
  ]);
  expect(code).toBe(2);
  expect(stderr.trim().split("\n").at(-1)).toMatch(/^error: .*\/missing.*404/);
  expect(propertiesOf(JSON.parse(stdout))).toEqual(["has-name"]);
});

test("--require-complete exits 2 on a page that was cut short, and --history notes how far it got", async () => {
  const cwd = folderWith({
    "shop.html": page([..."ABCDEFGHIJ"].map((name) => `<label><input type="checkbox">${name}</label>`).join("")),
  });
  const flags = ["--max-steps", "45", "--require-complete", "--history", "history.json"];
  const { code, stderr } = await tabwitness(["explore", "shop.html", ...QUICK, ...flags], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("error: shop.html was cut short")]);
  expect(readJson(cwd, "history.json").runs).toMatchObject([{ pages: { "shop.html": expect.any(Number) }, found: [] }]);
});

test("ratchet fails a fault only once --history has a run without it", async () => {
  const cwd = folderWith({
    "faulty.json": JSON.stringify(aReport(aRun([aFinding("a")]))),
    "clean.json": JSON.stringify(aReport(aRun([], cutShortAt(50)))),
  });
  const codes = [];
  for (const report of ["faulty.json", "clean.json", "faulty.json"]) {
    codes.push(
      (await tabwitness(["merge", report, "--gate", "ratchet", "--history", "ci/history.json"], { cwd })).code,
    );
  }
  expect(codes).toEqual([0, 0, 1]);
  expect(readJson(cwd, "ci/history.json").runs.map(({ found }) => found)).toEqual([["a"], [], ["a"]]);
});

test("Ctrl+C writes what was found and leaves no browser, and resume does only what was left", async () => {
  // The second page does not arrive until the run is resumed.
  const server = await startServer({ "/first": page(UNNAMED), "/second": () => undefined });
  const options = { cwd: scratchFolder(), env: { TMPDIR: scratchFolder() } };
  const visits = (url: string) => server.requests.filter((request) => request.url === url).length;
  const running = tabwitness(
    ["explore", server.url("/first"), server.url("/second"), ...QUICK, "--json", "run.json"],
    options,
  );
  await vi.waitUntil(() => visits("/second"), { timeout: 150_000 });
  running.child.kill("SIGINT");
  const { code, stderr } = await running;
  expect(code).toBe(130);
  expect(readJson(options.cwd, "run.json")).toMatchObject({
    runs: [{ findings: [{ property: "has-name" }] }, { stats: { stoppedBecause: "stopped" } }],
    gate: { passed: false },
  });
  // Puppeteer removes the profile once the browser has exited.
  expect(readdirSync(options.env.TMPDIR).filter((name) => name.includes("profile"))).toEqual([]);

  const [, id] = /tabwitness resume (\w+)/.exec(stderr);
  const firstVisits = visits("/first");
  server.routes["/second"] = page(OFF_SCREEN);
  expect((await tabwitness(["resume", id])).code).toBe(1);
  expect(propertiesOf(readJson(options.cwd, "run.json"))).toEqual(["has-name", "focus-never-hidden"]);
  expect(visits("/first")).toBe(firstVisits);
  expect((await tabwitness(["resume"])).stdout).not.toContain(id);
});

test("a resumed run does not inherit --allow-writes", async () => {
  const server = await startServer({ "/": () => undefined });
  const options = { cwd: scratchFolder() };
  const running = tabwitness(["explore", server.url("/"), ...QUICK, "--allow-writes", "--allow-destructive"], options);
  await vi.waitUntil(() => server.requests.length, { timeout: 150_000 });
  running.child.kill("SIGINT");
  const [, id] = /tabwitness resume (\w+)/.exec((await running).stderr);

  server.routes["/"] = page(`<button onclick="fetch('/keep', { method: 'POST' })">Keep</button>`);
  const { stdout } = await tabwitness(["resume", id], options);
  expect(server.writes()).toEqual([]);
  expect(stdout).toMatch(/Held back .*POST/);
});

test("a JSON report is replayed with the selectors that it was made with", async () => {
  const cwd = folderWith({
    "shop.html": page(`<button class="who" aria-expanded="false" aria-controls="menu"
      onclick="menu.hidden = !menu.hidden">Jane Doe</button><p id="menu" hidden>Orders</p>`),
  });
  await tabwitness(["explore", "shop.html", ...QUICK, "--redact", ".who", "--redact", "#card", "--json", "run.json"], {
    cwd,
  });
  const { code, stdout } = await tabwitness(["replay", "run.json", ...QUICK], { cwd });
  expect(stdout).not.toContain("Jane");
  expect(code).toBe(1);
});

test("--origin moves the findings of a page that was given with no scheme", async () => {
  const [before, now] = [await startServer(), await startServer({ "/shop": page("<button>Buy</button>") })];
  const url = before.url("/shop?size=2").replace("http://", "");
  const cwd = folderWith({ "run.json": JSON.stringify(aReport(aRun([aFinding("a")], { url }))) });
  const { stderr } = await tabwitness(["replay", "run.json", "--origin", now.origin, ...QUICK], { cwd });
  expect(stderr).not.toContain("is for sites");
  expect(now.requests[0].url).toBe("/shop?size=2");
});

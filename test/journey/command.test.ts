import path from "node:path";
import { expect, test } from "vitest";
import { explore, journey } from "../../src/node/index.ts";
import { KEYS_OF_THE_PAGE } from "../support/browser.ts";
import { tabwitness } from "../support/cli.ts";
import { folderWith } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";
import { VOICE } from "./follow.ts";

const CHECKOUT = path.resolve("assets/demo/checkout.yaml");
const QUICK = { axe: false, screenshots: false, conditions: [], disabled: KEYS_OF_THE_PAGE };

test("the demo's checkout works with both on the repaired shop, whatever limits the config puts on a search", async () => {
  const cwd = folderWith({ "tabwitness.config.yaml": "budget: 1s\nmaxSteps: 2" });
  const { code, stdout } = await tabwitness(["journey", CHECKOUT, "--paired"], { cwd });
  expect(stdout).toContain('Journey "Check out": works with both.');
  expect(stdout).toMatch(/By keyboard: completed with 19 keys.*\n.*By mouse: completed with 8 clicks/);
  expect(code).toBe(0);
});

test("on the faulty shop it names the step that blocks the keyboard", async () => {
  const url = path.resolve("assets/demo/faulty/index.html");
  const { code, stdout } = await tabwitness(["journey", CHECKOUT, "--url", url, "--paired", "--no-axe"]);
  expect(stdout).toContain("mouse only, stuck at step 6");
  expect(stdout).toMatch(/checkout.yaml:14\), activate checkbox "I accept the terms of sale": No key reaches/);
  expect(stdout).toContain("violation control-reachable");
  expect(stdout).not.toContain("journey-within-budget");
  expect(code).toBe(1);
});

test("a blocked journey fails the gate even when no finding does", async () => {
  const folder = folderWith({
    "page.html": '<title>T</title><a href="/x">Home</a><div role="button">Buy</div>',
    "buy.yaml": "url: page.html\nsteps:\n- activate: Buy",
  });
  const { report } = await journey(path.join(folder, "buy.yaml"), { ...QUICK, gateOverride: "report" });
  expect([report.gate.passed, report.runs[0].journey.status]).toEqual([false, "blocked"]);
});

test("what the mouse cannot do either is no accessibility finding", async () => {
  const folder = folderWith({
    "page.html": `<title>T</title><a href="/x">Home</a><div style="position: relative">
      <div style="cursor: pointer" onclick="say('Done')">Buy</div><div style="position: absolute; inset: 0; background: #eee8"></div></div>${VOICE}`,
    "buy.yaml": "url: page.html\nsteps:\n- activate: Buy\n- finish: Done",
  });
  const [run] = (await journey(path.join(folder, "buy.yaml"), { ...QUICK, paired: true })).report.runs;
  expect(run.journey.pairing).toBe("broken-for-both");
  expect(run.findings.filter(({ tier }) => tier === "violation")).toEqual([]);
  expect(run.stats.stoppedBecause).toBe("error");
});

test.each([
  ["url: page.html\nsteps:\n- clik: Buy", /a.yaml:3: Unknown key "clik"/],
  [
    "url: page.html\nsteps:\n- type: { env: NO_SUCH_VARIABLE }",
    /a.yaml:3: The environment variable NO_SUCH_VARIABLE is not set/,
  ],
  ["steps:\n- goTo: Buy", /a.yaml: It has no url/],
  ["url: /login\nsteps:\n- goTo: Buy", /--origin/],
])("%j exits 2 with its cause", async (text, cause) => {
  const { code, stderr } = await tabwitness(["journey", "a.yaml"], {
    cwd: folderWith({ "a.yaml": text, "page.html": "Hi" }),
  });
  expect([code, stderr]).toEqual([2, expect.stringMatching(cause)]);
});

async function siteWithLogin() {
  const inside = (request, response) =>
    request.headers.cookie === "session=yes"
      ? response.writeHead(200, { "content-type": "text/html" }).end(`<title>In</title><h1>Account</h1>
          <script>if (sessionStorage.token) document.write('<button onclick="fetch(\\'/save\\', { method: \\'POST\\' })"></button>')</script>`)
      : response.writeHead(302, { location: "/login" }).end();
  const server = await startServer({
    "/a": inside,
    "/b": inside,
    "/login": `<form method="post" action="/session" onsubmit="sessionStorage.token = 1">
      <label>Password <input type="password" name="p"></label><button>Send</button></form>`,
    "/session": (_, response) =>
      server.requests.at(-1).body === "p=right+one"
        ? response.writeHead(303, { "set-cookie": "session=yes", location: "/a" }).end()
        : response.writeHead(303, { location: "/login" }).end(),
  });
  const steps = "timeout: 1s\nsteps:\n- type: { env: PASSWORD }\n  into: Password\n- activate: Send\n- finish: Account";
  return {
    server,
    setup: path.join(folderWith({ "login.yaml": steps }), "login.yaml"),
    pages: ["/a", "/b"].map(server.url),
  };
}

test("a set-up journey logs in once, and the exploration after it is guarded", async () => {
  const { server, setup, pages } = await siteWithLogin();
  const outcome = await explore(pages, { ...QUICK, setup, env: { PASSWORD: "right one\n" }, budgetMs: 100_000 });
  for (const run of outcome.report.runs)
    expect(
      run.findings.map(({ property }) => property),
      run.stats.cause,
    ).toContain("has-name");
  expect(server.writes().map(({ url }) => url)).toEqual(["/session"]);
  expect(JSON.stringify(outcome)).not.toContain("right one");
});

test("a login that fails is tried once, and no page counts as tested", async () => {
  const { server, setup, pages } = await siteWithLogin();
  const { report } = await explore(pages, { ...QUICK, setup, env: { PASSWORD: "wrong" } });
  expect(report.runs.map(({ stats }) => stats.cause)).toEqual(
    Array(2).fill(expect.stringMatching(/set-up journey failed. Step 3/)),
  );
  expect([report.gate.passed, server.writes().length]).toEqual([false, 1]);
});

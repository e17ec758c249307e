import path from "node:path";
import { expect, test } from "vitest";
import { explore } from "../../src/node/index.ts";
import { folderWith } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";

const USER = "Marguerite.Oyelaran";
const QUICK = { axe: false, screenshots: false, conditions: [], crawl: 2, maxSteps: 3, budgetMs: 120_000 };

/** The field cuts the name short, and the links have what is left of it in lower case. */
async function crawlAfterLogin(options = {}) {
  const page = (href: string) =>
    `<main><h1>Account</h1><a id="next">Next</a></main>
    <script>next.href = "/users/" + localStorage.user + "/${href}"</script>`;
  const server = await startServer({
    "/login": `<input aria-label="User" maxlength="8" id="user">
      <button onclick="localStorage.user = user.value.toLowerCase(); location = '/'">Log in</button>`,
    "/": page("settings"),
    "/users/margueri/settings": page("keys"),
    "/users/margueri/keys": "<main><h1>Keys</h1><button></button></main>",
  });
  const steps = "[{ type: { env: NAME }, into: User }, { activate: Log in }, { goTo: Next }]";
  const setup = path.join(folderWith({ "login.yaml": `url: /login\nsteps: ${steps}` }), "login.yaml");
  return explore(server.url("/"), { ...QUICK, setup, env: { NAME: USER }, ...options });
}

const pathsOf = ({ runs }) => runs.map(({ url }) => new URL(url).pathname);

test("a crawl follows links that hold what the page made of a login's name, and no output has it", async () => {
  const events = [];
  const outcome = await crawlAfterLogin({ onEvent: (event) => events.push(event) });
  expect(pathsOf(outcome.report)).toEqual(["/", "/users/REDACTED/settings", "/users/REDACTED/keys"]);
  expect(JSON.stringify([outcome, events])).not.toMatch(/margueri/i);
});

test("a crawl that is stopped names the next page without the login's name", async () => {
  const stop = new AbortController();
  const onEvent = ({ type }) => type === "ended" && stop.abort();
  const { report } = await crawlAfterLogin({ signal: stop.signal, onEvent });
  expect(pathsOf(report)).toEqual(["/", "/users/REDACTED/settings"]);
});

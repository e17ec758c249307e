import { expect, test } from "vitest";
import { whyIncomplete } from "../../src/core/findings/verdict.ts";
import { whyNotStarted } from "../../src/engine/session/failed-start.ts";
import { explore, press } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { main } from "./pages.ts";

const redirect = (location: string) => (_, response) => response.writeHead(302, { location }).end();
const form = (...inputs: string[]) =>
  `<form>${inputs.map((input) => `<label>Feld <input ${input}></label>`).join("")}<button>Weiter</button></form>`;
const ARTICLE = "<p>Our pears are picked by hand and sent the same day.</p>".repeat(14);

async function causeOf(routes, settings = {}) {
  const { stats } = await press("Tab", (await startServer(routes)).url("/"), settings);
  return stats.stoppedBecause === "complete" ? "tested" : stats.cause;
}

test.each([
  ["an e-mail-first login", "/anmelden", main(form("type=email")), /leads to a login form/],
  ["a form that leads back to the page", "/tor?weiter=/", main(form("")), /leads to a login form/],
  ["a choice of providers", "/users/sign_in", main("<button>Weiter mit Firma</button>"), /leads to a login form/],
  ["/authors", "/authors", main("<button>Follow</button>"), /^tested/],
  ["a home page with a newsletter", "/de/", main(ARTICLE, form("type=email")), /^tested/],
])("a redirect to %s", async (_, location, html, cause) => {
  expect(await causeOf({ "/": redirect(location), [location.split("?")[0]]: html })).toMatch(cause);
});

test("a login form at the page's own address is an error only where a session was promised", async () => {
  const login = { "/": main(form("", "type=password")) };
  expect(await causeOf(login)).toBe("tested");
  expect(await causeOf(login, { expectsSession: true })).toMatch(/shows a login form.*expired/);
  for (const account of [form("type=password", "type=password"), `${form("type=password")}<button>Log out</button>`]) {
    expect(await causeOf({ "/": main(account) }, { expectsSession: true })).toBe("tested");
  }
});

test("a scope that leaves nothing is an error", async () => {
  const page = { "/": main("<button>Go</button>") };
  expect(await causeOf(page, { include: ["#typo"] })).toMatch(/#typo matched nothing/);
  expect(await causeOf(page, { exclude: ["main"] })).toMatch(/main left nothing/);
});

test("an application whose request failed is an error", async () => {
  const routes = {
    "/": `<nav><a href="/help">Help</a></nav>${main('<p id="app">Sorry.</p>')}<script>fetch("/api")</script>`,
    "/api": (_, response) => response.writeHead(500).end(),
  };
  expect(await causeOf(routes)).toMatch(/no content: its request .*\/api got the status 500/);
});

const OWN_SCRIPT = { kind: "script", url: "https://a.test/app.js" };
const ANALYTICS = { kind: "script", url: "https://counter.test/c.js" };
const NOT_FOUND = { kind: "request", url: "https://api.test/me", status: 404 };

test.each([
  ["a plain page", {}, undefined],
  ["a plain page whose analytics are blocked", { failures: [ANALYTICS] }, undefined],
  ["an article whose script failed", { isEmpty: false, failures: [OWN_SCRIPT] }, undefined],
  ["an empty view with a 404", { controls: 9, failures: [NOT_FOUND] }, undefined],
  ["a shell with a 404", { failures: [{ kind: "exception" }, NOT_FOUND] }, "got the status 404"],
  ["a shell whose script failed", { controls: 9, failures: [OWN_SCRIPT] }, "app.js failed to load"],
  ["a shell whose script threw", { failures: [{ kind: "exception" }] }, "threw an error"],
  ["a spinner beside content", { isEmpty: false, showsLoading: true }, undefined],
  ["the same with a failure", { isEmpty: false, showsLoading: true, failures: [OWN_SCRIPT] }, "never finished"],
  ["a spinner that stays", { showsLoading: true }, "never finished loading"],
])("%s", (_, load, cause) => {
  const state = { isEmpty: true, showsLoading: false, controls: 0, failures: [], ...load };
  expect(whyNotStarted(state, "https://a.test/")).toEqual(cause && expect.stringContaining(cause));
});

test("a run names the controls behind which the page waited for a held write, and is incomplete", async () => {
  const server = await startServer({
    "/": main(`<button onclick="fetch('/list', { method: 'POST' }).then(() => { app.innerHTML = '<button>First</button>'; })"
      >Open projects</button><div id="app"></div>`),
  });
  const result = await explore(server.url("/"));
  expect(result.coverage.behindWrites).toEqual([{ role: "button", name: "Open projects" }]);
  expect(whyIncomplete(result)).toMatch(/held writes/);
});

import { expect, test } from "vitest";
import { press } from "../support/browser.ts";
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
  expect(await causeOf({ "/": main(form("type=password", "type=password")) }, { expectsSession: true })).toBe("tested");
});

test("a scope that leaves nothing is an error", async () => {
  const page = { "/": main("<button>Go</button>") };
  expect(await causeOf(page, { include: ["#typo"] })).toMatch(/#typo matched nothing/);
  expect(await causeOf(page, { exclude: ["main"] })).toMatch(/main left nothing/);
});

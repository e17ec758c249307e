import { expect, test } from "vitest";
import { explore, press, run } from "../support/browser.ts";
import { onHtml, startServer } from "../support/server.ts";
import { vanishing } from "./pages.ts";

const asking = (name: string, path: string, method = "GET") =>
  `<button onclick="fetch('${path}', { method: '${method}' })">${name}</button>`;
const LOGIN = `<form><label>Password <input type="password"></label><button>Enter</button></form>`;
const paths = (server) => new Set(server.requests.map(({ url }) => url));

test("never presses log-out, by key or by click", async () => {
  const server = await startServer({
    "/": `<main>${asking("Sign out", "/bye")}${asking("Abmelden", "/bye")}<div style="cursor: pointer" onclick="fetch('/bye')">Log out</div>${asking("Refresh", "/fresh")}</main>`,
  });
  const { coverage } = await explore(server.url("/"));
  expect(paths(server)).toContain("/fresh");
  expect(paths(server)).not.toContain("/bye");
  expect(coverage.skipped).toContainEqual({ role: "button", name: "Sign out", reason: "it may log out" });
});

test("where writes are allowed, what deletes, pays or sends needs its own consent", async () => {
  const page = `<main>${asking("Save", "/save", "POST")}${asking("Delete account", "/delete", "POST")}
    <form onsubmit="event.preventDefault(); fetch('/pay', { method: 'POST' })"><label>Sum <input></label><button>Pay now</button></form></main>`;
  const server = await startServer({ "/": page });
  const written = () => [...new Set(server.writes().map(({ url }) => url))].sort();
  await explore(server.url("/"), { allowWrites: true });
  expect(written()).toEqual(["/save"]);
  await explore(server.url("/"), { allowWrites: true, allowDestructive: true });
  expect(written()).toEqual(["/delete", "/pay", "/save"]);
});

test("check sends an allowed write once", async () => {
  const server = await startServer({ "/": `<main>${asking("Save", "/save", "POST")}</main>` });
  await press("Tab Enter", server.url("/"), { allowWrites: true });
  expect(server.writes()).toHaveLength(1);
});

test("a held write makes its activation inconclusive", async () => {
  const server = await startServer({
    "/": `<main><button onclick="fetch('/x', { method: 'POST' }).catch(() => this.hidden = true)">Save</button></main>`,
  });
  const { findings, properties } = await press("Tab Enter", server.url("/"));
  expect(findings).toEqual([]);
  expect(properties["focus-survives-activation"]).toMatchObject({ violated: 0, inconclusive: 1 });
});

test("a redirect to a login form is an error, at the start or later", async () => {
  let loads = 0;
  const redirect = (response) => response.writeHead(302, { location: "/door" }).end();
  const server = await startServer({
    "/door": LOGIN,
    "/closed": (_, response) => redirect(response),
    "/expiring": (_, response) =>
      loads++ > 0 ? redirect(response) : response.writeHead(200, { "content-type": "text/html" }).end(vanishing("Pin")),
  });
  expect((await explore(server.url("/closed"))).stats).toMatchObject({
    stoppedBecause: "error",
    cause: expect.stringMatching(/login form/),
  });
  expect((await explore(server.url("/expiring"))).stats).toMatchObject({
    stoppedBecause: "error",
    cause: expect.stringMatching(/session was lost/),
  });
});

test("waits for an app that renders late, and fails on one that never does", async () => {
  const late = onHtml(
    `<script>setTimeout(() => document.body.innerHTML = "<main><button></button></main>", 500)</script>`,
  );
  expect((await press("Tab", late)).findings).toMatchObject([{ property: "has-name" }]);
  expect((await explore(onHtml("<div></div>"))).stats.cause).toMatch(/stayed blank/);
  expect((await explore(late, { ready: "#never", budgetMs: 2_000 })).stats).toMatchObject({
    stoppedBecause: "error",
    cause: expect.stringMatching(/#never/),
  });
});

test("a witness whose target is gone has gone astray", async () => {
  const target = { signature: "0", role: "button", name: "Gone", index: 0 };
  const { stats } = await run(onHtml("<button>Here</button>"), {
    kind: "check",
    witness: [{ probe: { kind: "click", target } }],
  });
  expect(stats).toMatchObject({ stoppedBecause: "error", cause: expect.stringMatching(/astray/) });
});

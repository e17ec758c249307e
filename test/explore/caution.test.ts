import { expect, test } from "vitest";
import { explore, KEYS_OF_THE_PAGE, openPage, press, run, runIn } from "../support/browser.ts";
import { onHtml, startServer } from "../support/server.ts";
import { vanishing } from "./pages.ts";

const asking = (name: string, path: string, method = "GET") =>
  `<button onclick="fetch('${path}', { method: '${method}' })">${name}</button>`;
const LOGIN = `<form><label>Password <input type="password"></label><button>Enter</button></form>`;
const paths = (server) => new Set(server.requests.map(({ url }) => url));

test("holds the GETs of what may delete, pay, send or log out, and still tests its confirmation", async () => {
  const icon = `<svg width="16" height="16"><use href="/icons.svg#trash-can"/></svg>`;
  const server = await startServer({
    "/": `<main>${asking("Sign out", "/harm/1")}${asking("Kaufen", "/harm/2")}${asking("Tidy", "/harm/3?do=removeAll")}
      <button aria-label="Row 1" onclick="new Image().src = '/harm/4'">${icon}</button>
      <button id="sendNow" onclick="setTimeout(() => fetch('/harm/5'), 1200)">Go</button>
      <div style="cursor: pointer" onclick="fetch('/harm/6')">ログアウト</div>
      <button onclick="ask.showModal()">Delete</button>
      <dialog id="ask" aria-label="Sure?" oncancel="event.preventDefault()" onkeydown="event.key === 'Escape' && event.preventDefault()">
        ${asking("Yes", "/harm/7")}<button onclick="ask.close()">No</button></dialog>
      ${asking("Undeleted items", "/fresh")}
      <a href="/harm/8" id="plain">Shred</a> <a href="/harm/9" data-confirm="Sure?">Reset</a> <a href="/about">About</a>
      <script>plain.addEventListener("click", (event) => confirm("Sure?") || event.preventDefault())</script></main>`,
  });
  const { findings, links } = await explore(server.url("/"));
  expect([...paths(server)].filter((path) => /harm|fresh/.test(path))).toEqual(["/fresh"]);
  expect(findings.map(({ property }) => property)).toContain("dialog-closes-on-escape");
  expect(links).toEqual([server.url("/about")]);
});

test("from here, what may delete or log out is left alone", async () => {
  const server = await startServer({ "/": `<main>${asking("Sign out", "/bye")}${asking("Remove", "/gone")}</main>` });
  const { coverage } = await runIn(
    await openPage(server.url("/")),
    { kind: "explore" },
    { fromHere: true, disabled: KEYS_OF_THE_PAGE },
  );
  expect(coverage.skipped.map(({ reason }) => reason).sort()).toEqual(["it may delete, pay or send", "it may log out"]);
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

const IN_THE_MIDDLE = "position: absolute; inset: 25%";
const FOUR_ICONS = `<span class="flag"></span>`.repeat(4);
const removing = `onclick="event.stopPropagation(); fetch('/harm')"`;

test.each([
  ["an icon with a listener", `${FOUR_ICONS}<i class="trash" style="${IN_THE_MIDDLE}" ${removing}></i>`, {}],
  ["a word with a listener", `<b style="${IN_THE_MIDDLE}" ${removing}>Remove this entry</b>`, {}],
  ["a label for which the card listens", `<b style="${IN_THE_MIDDLE}">Delete note</b>`, {}],
  ["an excluded part", `<b id="own" style="${IN_THE_MIDDLE}" ${removing}>Mine</b>`, { exclude: ["#own"] }],
])("a click on a card does not land on %s in it", async (_, part, settings) => {
  const server = await startServer({
    "/": `<main><h1>Notes</h1><a href="#top">Top</a>
      <div style="position: relative; height: 200px" onclick="fetch(event.target === this ? '/open' : '/harm')">
        ${"A long text about the things that this card stands for. ".repeat(3)}${part}</div></main>`,
  });
  await explore(server.url("/"), { allowWrites: true, ...settings });
  expect([...paths(server)].filter((path) => /harm|open/.test(path))).toEqual(["/open"]);
});

test("a click on a Tab stop does not land on a Delete button that fills it", async () => {
  const server = await startServer({
    "/": `<main><h1>Notes</h1><div tabindex="0" role="button" aria-label="First note" onclick="fetch('/open')">
      <button style="width: 100%" onclick="fetch('/harm')">Delete it</button></div></main>`,
  });
  const { stats } = await explore(server.url("/"), { allowWrites: true });
  expect(stats.stoppedBecause, stats.cause).toBe("complete");
  expect(paths(server)).not.toContain("/harm");
});

test("check sends an allowed write once", async () => {
  const server = await startServer({ "/": `<main>${asking("Save", "/save", "POST")}</main>` });
  await press("Tab Enter", server.url("/"), { allowWrites: true });
  expect(server.writes()).toHaveLength(1);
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

/** Habits of whole applications that lie between a load and a fault. */
import { expect, test } from "vitest";
import { whyIncomplete } from "../../src/core/findings/verdict.ts";
import { explore } from "../support/browser.ts";
import { repeat } from "../support/page-parts.ts";
import { onHtml, startServer } from "../support/server.ts";
import { keysOf, vanishing, violations } from "./pages.ts";

const main = (body: string) => onHtml(`<main><h1>Desk</h1>${body}</main>`);

/** The address of a page that is `first` on its first load, and `later` from then on. */
async function changingPage(first: string, later: string) {
  let loads = 0;
  const server = await startServer({
    "/": (_, response) =>
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(`<main><h1>Desk</h1>${loads++ === 0 ? first : later}</main>`),
  });
  return server.url("/");
}

const witnessesOf = (result, wanted = "focus-survives-activation") =>
  violations(result).flatMap((finding) => (finding.property === wanted ? keysOf(finding) : []));

const TIP = JSON.stringify(vanishing("Hide tip"));
const TRAP = `<input aria-label="Code" onkeydown="if (event.key === 'Tab') event.preventDefault()">`;

test("each step of a wizard is taken again, though its button is the same in all", async () => {
  const result = await explore(
    main(`<div id="view" tabindex="-1"></div><script>
      const steps = ["Plan", "Team", "Region"];
      function show(at) {
        view.innerHTML = at < 3 ? "<p>" + steps[at] + "</p><button>Continue</button>" : '<a href="#help">Help</a>' + ${TIP};
        if (at < 3) view.lastChild.onclick = () => { show(at + 1); view.focus(); };
      }
      show(0);</script>`),
  );
  expect(witnessesOf(result)).toEqual(["Tab Enter Tab Enter Tab Enter Tab Tab Enter"]);
  expect(whyIncomplete(result)).toBeUndefined();
});

test("a select is taken through the options that change the page", async () => {
  const result = await explore(
    main(`<select id="pick" aria-label="View"><option>Summary<option>Usage<option>History<option>Account</select>
      <div id="view" role="status"></div>
      <script>pick.onchange = () => { view.innerHTML = pick.value === "Account" ? ${TIP} : pick.value; };</script>`),
  );
  expect(witnessesOf(result)).toEqual(["Tab ArrowDown ArrowDown ArrowDown Tab Enter"]);
});

test("a select that saves to an allowed endpoint is left at the user's choice", async () => {
  const server = await startServer();
  const page = server.html(`<main><h1>Order</h1>
    <select id="pick" aria-label="Status"><option>New<option>Packed<option>Shipped<option>Closed</select>
    <p id="view" role="status"></p></main>
    <script>pick.onchange = () => { view.textContent = pick.value; fetch("/status", { method: "POST", body: pick.value }); };</script>`);
  await explore(page, { allowRequests: ["POST /status"] });
  expect(server.writes().map(({ body }) => body)).toEqual(["Packed", "New"]);
});

test("controls that a timer brings soon after the load are exercised", async () => {
  const result = await explore(
    main(`<a href="#help">Help</a><div id="view"></div>
      <script>setTimeout(() => { view.innerHTML = ${TIP}; }, 3000)</script>`),
  );
  expect(witnessesOf(result)).toHaveLength(1);
});

test("Tab goes through all of a long panel that a key reveals", async () => {
  const result = await explore(
    main(`<details><summary>Index</summary>${repeat(64, (i) => `<a href="#part-${i}">Part ${"x".repeat(i)}</a> `)}${TRAP}</details>
      <a href="#top">Top</a>`),
  );
  expect(witnessesOf(result, "no-keyboard-trap")).toHaveLength(1);
});

test("a replay leaves an editor by Escape and Tab", async () => {
  const result = await explore(
    main(`<p>Press Escape, then Tab, to leave the editor.</p><textarea id="code" aria-label="Code" autofocus></textarea>
      ${vanishing("Hide tip")}<script>
      let isFree = false;
      code.onkeydown = (event) => {
        if (event.key === "Tab" && !isFree) event.preventDefault();
        if (event.key !== "Shift") isFree = event.key === "Escape";
      };</script>`),
  );
  expect(witnessesOf(result)).toEqual(["Tab Escape Tab Enter"]);
});

test("a replay goes round a trap the other way", async () => {
  const result = await explore(main(`${vanishing("Hide tip")}${TRAP}<input aria-label="Message" autofocus>`));
  expect(witnessesOf(result)).toEqual([expect.stringMatching(/^(Tab )+Enter$/)]);
});

test("later replays set out the other way at once", async () => {
  const tips = ["Hide tip", "Hide note", "Hide offer", "Hide news"].map(vanishing).join("");
  const loadsFor = async (html: string) => {
    const server = await startServer({ "/": `<main><h1>Desk</h1><a href="#top">Top</a>${html}</main>` });
    expect(witnessesOf(await explore(server.url("/")))).toHaveLength(4);
    return server.requests.filter(({ url }) => url === "/").length;
  };
  expect(await loadsFor(TRAP + tips)).toBeLessThanOrEqual((await loadsFor(tips + TRAP)) + 1);
});

test("a run that cannot get back to a control is incomplete", async () => {
  const result = await explore(
    main(`<button id="more" aria-expanded="false"></button><p id="panel" hidden>${vanishing("Hide tip")}<a href="#help">Help</a></p><script>
      more.textContent = crypto.randomUUID().replace(/\\d/g, (digit) => "ghijklmnop"[digit]);
      more.onclick = () => { panel.hidden = !panel.hidden; more.ariaExpanded = !panel.hidden; };</script>`),
  );
  expect(whyIncomplete(result)).toMatch(/could not be reached again/);
});

test("a finding's selector is of the load on which it was proved", async () => {
  const page = (id: string) =>
    `<a href="#top">Top</a>${vanishing("Hide tip").replace("<button", `<button id="${id}"`)}`;
  const result = await explore(await changingPage(page("first"), page("later")));
  expect(violations(result).map(({ target }) => [target.selector, target.shortSelector])).toEqual([
    ["#later", "#later"],
  ]);
});

test("a replay waits for a row that only the pointer works, which comes a moment after the load", async () => {
  const row = `<div onclick="out.textContent = 'Sent on Monday'">Order of ferns</div>`;
  const result = await explore(
    main(`<a href="#top">Top</a><div id="rows"></div><p id="out" role="status"></p>
      <script>setTimeout(() => (rows.innerHTML = ${JSON.stringify(row)}), 600)</script>`),
  );
  expect(witnessesOf(result, "pointer-only-control")).toEqual(["click"]);
});

test("the search waits for a control that comes later than on the first load", async () => {
  const row = JSON.stringify(`<div onclick="out.textContent = 'Sent on Monday'">Order of ferns</div>`);
  const show = `rows.innerHTML = ${row}`;
  const page = (script: string) => `<button onclick="rows.remove(); out.textContent = 'Hidden'">Hide orders</button>
    <div id="rows"></div><p id="out" role="status"></p><script>${script}</script>`;
  const result = await explore(await changingPage(page(show), page(`setTimeout(() => (${show}), 1200)`)));
  expect(witnessesOf(result, "pointer-only-control")).toEqual(["click"]);
});

test("a row that has no safe point to click is listed as skipped", async () => {
  const result = await explore(
    main(`<a href="#top">Top</a>
      <div style="cursor: pointer; position: relative" onclick="this.remove()">Order of ferns
        <span id="cover" style="position: absolute; inset: 0"></span></div>`),
    { exclude: ["#cover"] },
  );
  expect(result.coverage.skipped).toEqual([
    { role: "generic", name: "Order of ferns", reason: "it is covered, or has no point that is safe to click" },
  ]);
});

test.each([
  ["focus", "next.firstChild.focus()", "menu.firstChild.firstChild.focus()"],
  ["an active descendant", "menu.setAttribute('aria-activedescendant', next.id)", "menu.focus()"],
])("a menu item and the link that fills it are one control, reached by %s", async (_, move, enter) => {
  const items = ["Print", "Export"].map(
    (name) => `<li id="${name}" role="menuitem"><a href="#" tabindex="-1">${name}</a></li>`,
  );
  const result = await explore(
    main(`<button id="more" aria-haspopup="menu" aria-expanded="false">More</button>
      <ul id="menu" role="menu" aria-label="Mail" tabindex="-1" hidden style="position: absolute; background: white">${items.join("")}</ul><script>
      let at = 0;
      const show = (open) => { menu.hidden = !open; more.ariaExpanded = open; at = 0; };
      const go = (to) => { const next = menu.children[(at = to)]; ${move}; };
      more.onclick = () => { show(true); ${enter}; go(0); };
      menu.onkeydown = (event) => {
        if (event.key.startsWith("Arrow")) go(1 - at);
        else { event.preventDefault(); show(false); more.focus(); }
      };</script>`),
  );
  expect(result.coverage).toMatchObject({ seen: 3, exercised: 3, skipped: [] });
});

test("a replay gives up on a page that answers each Tab with another dialog", async () => {
  const nagging = `<script>onkeyup = () => document.body.appendChild(Object.assign(document.createElement("dialog"),
    { ariaLabel: "Error", innerHTML: "<button>Dismiss</button><button>Report</button>" })).showModal()</script>`;
  const page = `<a href="#top">Top</a><a href="#end">End</a>${vanishing("Hide tip")}`;
  const { stats } = await explore(await changingPage(page, page + nagging), { maxSteps: 1_000 });
  expect(stats.stoppedBecause).toBe("complete");
});

/** On a page that has not changed, the keys of each finding show its fault again. */
import { expect, test } from "vitest";
import { describeReplay } from "../../src/core/report/wording.ts";
import { keysOf, vanishing } from "../explore/pages.ts";
import { explore, press, run } from "../support/browser.ts";
import { onHtml, startServer } from "../support/server.ts";
import { main } from "./pages.ts";

const statusesOf = async (url, findings, settings = {}) =>
  (await run(url, { kind: "replay", findings }, settings)).replays.map(({ status }) => status);

const own = (result, name) => result.findings.filter(({ property }) => property === name);

async function changingPage(first: string, later: string) {
  let loads = 0;
  const { url } = await startServer({
    "/": (_, response) =>
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(`<!doctype html><html lang="en"><title>Shop</title>${loads++ === 0 ? first : later}`),
  });
  return url("/");
}

const withDialog = (content: string, { isModal = false } = {}) =>
  main(
    '<button id="edit">Edit</button>',
    `<div id="box" role="dialog" aria-modal="true" aria-label="Edit" hidden
      style="position: fixed; inset: 0; background: #fff">${content}</div><script>
      edit.onclick = () => { box.hidden = false; edit.inert = ${isModal}; box.firstChild.focus(); };
    </script>`,
  );

test("Tabs go on until they leave a dialog that has gained stops, and end in one that holds them", async () => {
  const { routes, url } = await startServer({ "/": withDialog("<button>Save</button>") });
  const findings = own(await press("Tab Enter Tab Tab", url("/")), "dialog-contains-focus");
  const longer = '<button>Save</button><input type="date" aria-label="Due"><button>Help</button>';

  routes["/"] = withDialog(longer);
  expect(await statusesOf(url("/"), findings)).toEqual(["still-fails"]);

  routes["/"] = withDialog(longer, { isModal: true });
  expect(await statusesOf(url("/"), findings)).toEqual(["fixed"]);
});

test("a click that would leave the page shows that a key does not work", async () => {
  const { url } = await startServer({ "/": main('<a role="button" href="/new">New order</a>'), "/new": main() });
  const findings = own(await explore(url("/")), "activation-key-works");

  expect(await statusesOf(url("/"), findings)).toEqual(["still-fails"]);
  expect(own(await press("Tab Space", url("/")), "activation-key-works")).toHaveLength(1);
});

test("no violation rests on a key that would have left the page", async () => {
  const { url } = await startServer({
    "/": main(
      '<a href="/orders" onclick="tools.hidden = false">Orders</a>',
      `<p id="tools" hidden>${vanishing("Pin")}</p>`,
    ),
    "/orders": main(),
  });
  const result = await explore(url("/"));

  expect(own(result, "focus-survives-activation")).toEqual([]);
  expect(result.coverage.skipped).toEqual([
    { role: "button", name: "Pin", reason: "only a key that may leave the page shows it" },
  ]);
});

test("nor does one whose control was there before that key", async () => {
  const { url } = await startServer({
    "/": main(`<button onclick="window.left = true; this.append('…'); location = '/orders'">Orders</button>
      <button onclick="this.hidden = window.left">Pin</button>`),
    "/orders": main(),
  });
  const findings = own(await explore(url("/")), "focus-survives-activation");
  expect(findings.map(({ confirmation }) => confirmation)).toEqual(["seen-once"]);
});

test("a finding of axe-core still fails where a property has come to tell of the same fault", async () => {
  const url = onHtml(main("<h3>Deals</h3>"));
  const findings = own(await press("Tab", url, { axe: true, disabled: ["heading-order"] }), "axe/heading-order");

  expect(await statusesOf(url, findings, { axe: true })).toEqual(["still-fails"]);

  const { replays } = await run(url, { kind: "explore", known: findings }, { axe: true });
  expect(replays.map(({ status }) => status)).toEqual(["still-fails"]);
});

test("axe-core's finding yields to a property's on an element whose name tells a time", async () => {
  const page = (time) => main(`<h3>Sent ${time}</h3><button>Refresh</button>`);
  const { findings } = await explore(await changingPage(page("2 minutes ago"), page("an hour ago")), { axe: true });

  expect(findings.map(({ property }) => property).filter((id) => id.endsWith("heading-order"))).toEqual([
    "heading-order",
  ]);
});

test("the keys of what was seen once have the arrows that lead to a menu's item", async () => {
  const items = ["Copy", "Move", "Share"].map((name) => `<div role="menuitem" id="${name}">${name}</div>`);
  const page = (button) =>
    main(`<div id="menu" role="menu" aria-label="File" tabindex="0" aria-activedescendant="Copy">${items.join("")}</div>
      <p id="tools" hidden>${button}</p><script>
      menu.onkeydown = ({ key }) => {
        const item = document.getElementById(menu.getAttribute("aria-activedescendant"));
        const next = item[{ ArrowDown: "nextSibling", ArrowUp: "previousSibling" }[key]];
        if (next) menu.setAttribute("aria-activedescendant", next.id);
        if (key === "Enter" && item === Share) tools.hidden = false;
      };</script>`);
  const url = await changingPage(
    page(vanishing("Send")),
    page(`<button onclick="this.ariaPressed = true">Send</button>`),
  );
  const [finding] = own(await explore(url), "focus-survives-activation");
  const { replays } = await run(url, { kind: "replay", findings: [finding] });

  expect(describeReplay(replays[0])).toMatch(/^did not recur/);
  expect(finding.confirmation).toBe("seen-once");
  expect(keysOf(finding)).toBe("Tab ArrowDown ArrowDown Enter Tab Enter");
});

const SORTER = `<div style="cursor: pointer" onclick="rows.append(' sorted')">Sort</div><p id="rows">Ferns</p>`;

test("a region that was only late to be rendered does not pass for one that changes by itself", async () => {
  const { routes, url } = await startServer({ "/": main("<button>Help</button>", SORTER) });
  const findings = own(await explore(url("/")), "pointer-only-control");

  routes["/"] += "<script>setTimeout(() => rows.append(' and mosses'), 700)</script>";
  expect(await statusesOf(url("/"), findings)).toEqual(["still-fails"]);

  routes["/"] += "<script>new Worker(URL.createObjectURL(new Blob([])))</script>";
  expect(await statusesOf(url("/"), findings)).toEqual(["still-fails"]);

  routes["/"] +=
    '<script>setInterval((clock) => clock.append("."), 400, rows.parentNode.appendChild(document.createElement("p")))</script>';
  expect(await statusesOf(url("/"), findings)).toEqual(["still-fails"]);

  // The ticks end as the pointer comes, so that none falls together with the click.
  routes["/"] = main(
    "<button>Help</button>",
    SORTER,
    "<script>const ticks = setInterval(() => rows.append('.'), 400); onpointerover = () => clearInterval(ticks)</script>",
  );
  expect(await statusesOf(url("/"), findings)).toEqual(["unreachable"]);
});

test("a click that is not made is no repair", async () => {
  const { routes, url } = await startServer({ "/": main("<button>Help</button>", SORTER) });
  const findings = own(await explore(url("/")), "pointer-only-control");

  routes["/"] += '<p style="position: fixed; inset: 0 0 60% 0; margin: 0; background: #fff">Closed today</p>';
  expect(await statusesOf(url("/"), findings)).toEqual(["unreachable"]);
});

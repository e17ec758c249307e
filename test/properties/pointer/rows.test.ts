import { expect, test } from "vitest";
import { mayShowTheSame } from "../../../src/core/model/rivals.ts";
import { press } from "../../support/browser.ts";
import { claimsAbout } from "../../support/claims.ts";
import { inFrame } from "../../support/page-parts.ts";
import { otherOrigin } from "../../support/server.ts";
import { traceOf } from "../../support/traces.ts";

const { violated, forReview, holds, excepts, spares } = claimsAbout("pointer-only-control");

/** A list of orders, and a view of its own for each address under /orders/. */
const orders = (onRow: string, controls: string, title = "Order of ferns") => `<main><p><button>First</button></p>
  <table id="list"><tr onclick="if (!event.target.closest('a,button')) { ${onRow} }">
    <td style="width: 600px">${title}</td><td>${controls}</td></tr></table>
  <section id="view" hidden><h2></h2><p>Six ferns, sent on Monday.</p></section><p id="out" role="status"></p></main>
  <dialog id="sheet" aria-label="Order"><p id="about"></p><button>Close</button></dialog>
  <div id="menu" role="menu" aria-label="Order" popover><button role="menuitem">Open</button></div>
  <script>
    function render() {
      list.hidden = location.pathname.startsWith("/orders/");
      view.hidden = !list.hidden;
      view.firstChild.textContent = location.pathname;
    }
    function go(path) { history.pushState({}, "", path); render(); }
    function show(text) { about.textContent = text; sheet.showModal(); }
    onpopstate = render;
  </script>`;

const [ROUTES, SHOWS] = ["go('/orders/7')", "show('Six ferns')"];
const button = (name: string, onClick: string) => `<button onclick="${onClick}">${name}</button>`;
const REPEAT = button("Repeat", "out.textContent = 'Ordered again'");
const RULED_OUT = /click on row "Order of ferns.*Its links and buttons do other things/;
const IN_DOUBT = /click on row "Order of ferns.*what that opens, may do the same/;

violated(
  "a row leads on, and its link to a customer",
  "Tab",
  orders(ROUTES, `<a href="/people/ann">Ann</a>`),
  RULED_OUT,
);

violated(
  "a row opens a dialog, and its link writes a mail",
  "Tab",
  orders(SHOWS, `<a href="mailto:ann@shop.test">Ann</a>`),
  RULED_OUT,
);

violated("a row leads on, and its button opens nothing", "Tab", orders(ROUTES, REPEAT), RULED_OUT);

violated("a row opens a dialog, and its button opens nothing", "Tab", orders(SHOWS, REPEAT), RULED_OUT);

holds("a row's link has its address", "Tab", orders(ROUTES, `<a href="/orders/7">View</a>`));

holds("a row's second button leads to its view", "Tab", orders(ROUTES, REPEAT + button("View", ROUTES)));

holds("in a frame, a row's link has its address", "Tab", inFrame(orders(ROUTES, `<a href="/orders/7">View</a>`)));

holds("in a frame, a row's button leads to its view", "Tab", inFrame(orders(ROUTES, button("View", ROUTES))));

violated("in a frame, a row leads on, and its button opens nothing", "Tab", inFrame(orders(ROUTES, REPEAT)), RULED_OUT);

holds(
  "a row's first button leads to another view, and its second to the row's",
  "Tab",
  orders(ROUTES, button("All", "go('/orders/all')") + button("View", ROUTES)),
);

holds(
  "a row's scripted link opens its dialog",
  "Tab",
  orders(SHOWS, `<a href="#" onclick="${SHOWS}; return false">View</a>`),
);

excepts(
  "a row's link leads to a part of its view",
  "Tab",
  orders(ROUTES, `<a href="/orders/7/items">Items</a>`),
  "roundControl",
);

excepts(
  "a row opens in a dialog what its link may show",
  "Tab",
  orders(SHOWS, `<a href="/o/7">View</a>`),
  "roundControl",
);

excepts(
  "in a frame of another site, a row opens in a dialog what its link may show",
  "Tab",
  inFrame(orders(SHOWS, `<a href="/o/7">View</a>`), otherOrigin),
  "roundControl",
);

violated(
  "in a frame of another site, a row leads on, and its link to something else",
  "Tab",
  inFrame(orders(ROUTES, `<a href="/people/ann">Ann</a>`), otherOrigin),
  RULED_OUT,
);

test("in a redacted frame, a row's button leads to its view", async () => {
  const { findings, events } = await press("Tab", inFrame(orders(ROUTES, button("View", ROUTES)))(), {
    redact: ["iframe"],
  });
  expect(events.flatMap(({ entry }) => entry?.action ?? []).filter((action) => action === "click")).toHaveLength(2);
  expect(findings).toEqual([]);
});

excepts(
  "a row's click opens nothing",
  "Tab",
  orders("out.textContent = 'Order of ferns chosen'", REPEAT),
  "roundControl",
);

spares(
  "a row begins with its link",
  "Tab Tab",
  orders(ROUTES, REPEAT, `<a href="/ferns">Order of ferns</a>`),
  /Order of ferns, link/,
);

forReview(
  "a row has a menu",
  "Tab",
  orders(ROUTES, `<button aria-haspopup="menu" popovertarget="menu">More</button>`),
  IN_DOUBT,
);

forReview("a row leads on, and its button opens a dialog", "Tab", orders(ROUTES, button("Preview", SHOWS)), IN_DOUBT);

forReview(
  "a row's button reveals a link",
  "Tab",
  orders(ROUTES, `${button("More", "this.nextSibling.hidden = false")}<a hidden href="/orders/7">Open</a>`),
  IN_DOUBT,
);

forReview(
  "a row shows the pane that its button shows and announces",
  "Tab",
  orders("view.hidden = false", button("View", "view.hidden = false; out.textContent = 'Showing the order'")),
  IN_DOUBT,
);

test("Back is not pressed after a click that only replaced the address", async () => {
  const { steps } = await traceOf("Tab", orders(ROUTES, REPEAT).replace("pushState", "replaceState"));
  expect(steps.at(-1).observation.page.url).toMatch(/orders\/7$/);
  expect(steps.filter(({ action }) => "back" in action)).toEqual([]);
});

test("a row that its buttons cover is not clicked through them", async () => {
  const { steps } = await traceOf(
    "Tab",
    `<main><ul><li onclick=";" style="position: relative; height: 40px">Order of ferns
      <button style="position: absolute; inset: 0" onclick="this.textContent = 'Sent'">Go</button></li></ul></main>`,
  );
  expect(steps.filter(({ action }) => action.probe?.kind === "click")).toHaveLength(1);
  expect(JSON.stringify(steps)).not.toContain("Sent");
});

forReview("a row and its button each open a dialog", "Tab", orders(SHOWS, button("Edit", "show('Edit')")), IN_DOUBT);

forReview("a row's button does nothing that is seen", "Tab", orders(SHOWS, button("View", "")), IN_DOUBT);

holds(
  "a card's picture leads to the view of the button beside it",
  "Tab",
  orders("", button("View", ROUTES), `<div onclick="${ROUTES}" style="height: 50px; background: gray"></div>`).replace(
    /<tr [^>]*>/,
    "<tr>",
  ),
);

test.each([
  ["/orders", "/orders/7", "/orders/7/edit", true],
  ["/orders", "/orders/7?from=row", "/orders/7?from=link", true],
  ["/index.php?page=orders", "/index.php?page=order&id=7", "/index.php?id=7&page=order", true],
  ["/orders", "/orders/7", "/orders", true],
  ["/#/", "/#/101", "/#/ann-lee", true],
  ["/orders", "/orders/7", "/orders?tag=ferns", false],
  ["/shop/12/orders", "/shop/12/orders/7", "/shop/12/people/3", false],
  ["/#/orders", "/#/orders/7", "/#/people/ann", false],
])("from %s, %s and %s may show the same: %s", (page, a, b, expected) => {
  const address = (path) => `https://shop.test${path}`;
  expect(mayShowTheSame(address(page), address(a), address(b))).toBe(expected);
});

test.each([
  ["a page", (html: string) => html],
  ["a frame", inFrame],
])("Back is not pressed after a click that went back in %s", async (_, within) => {
  const goesBack = `${orders("history.back()", REPEAT)}<script>history.replaceState({}, "", "/orders/7"); go("/list")</script>`;
  const { steps } = await traceOf("Tab", within(goesBack));
  expect(steps.map(({ action }) => Object.keys(action)[0])).toEqual(["load", "key", "probe"]);
});

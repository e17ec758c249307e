/** Keys that go to a frame, of which the page round it hears nothing. */
import { describe, expect, test } from "vitest";
import { explore, press } from "../support/browser.ts";
import { onHtml, otherOrigin, startServer } from "../support/server.ts";

const LINKS = `<a href="#help">Help</a><a href="#terms">Terms</a>`;
const BUTTONS = "<button>Play</button><button>Mute</button>";

const summary = ({ findings }) => findings.map(({ tier, property }) => `${tier} ${property}`);

describe.each([
  ["the page's origin", undefined],
  ["another site", otherOrigin],
])("a frame of %s", (_, origin) => {
  const frame = (html: string) => `<iframe title="Player" src="${onHtml(html, origin)}"></iframe>`;
  const page = (html: string) => onHtml(`<main><h1>Talk</h1>${html}</main>`);

  test.each([
    ["Tab", () => LINKS + frame(BUTTONS)],
    ["Shift+Tab", () => frame(BUTTONS) + LINKS],
  ])("that %s leaves the page from, lap after lap, has no fault", async (key, html) => {
    expect(summary(await press(`${key} `.repeat(25), page(html())))).toEqual([]);
  });

  test("at the page's end does not hide a control that no lap reaches", async () => {
    const html = `${LINKS}<div role="button">Share</div>${frame(BUTTONS)}`;
    // Once Shift+Tab has left the page, the browser hands the next Tab that leaves it straight to the first stop.
    const keys = `${"Shift+Tab ".repeat(5)} Tab Tab Shift+Tab ${"Tab ".repeat(5)}`;
    expect(summary(await press(keys, page(html)))).toEqual(["violation control-reachable"]);
  });

  test("is not blamed for a key that the page cancelled as it sent focus there", async () => {
    const opener = `<button onkeydown="if (event.key === 'Enter') { event.preventDefault(); frames[0].focus(); }">Watch</button>`;
    expect(summary(await press("Tab Enter Tab ContextMenu", page(opener + frame(BUTTONS))))).toEqual([]);
  });
});

test("focus that a busy frame of another site passes on is seen where it lands", async () => {
  const inner = onHtml(`<button onclick="out.textContent = 'Added to your cart'">Add</button><p id="out"></p>`);
  const busy = `<script>onmessage = () => { for (const end = Date.now() + 100; Date.now() < end; ); }</script>`;
  const middle = onHtml(`<iframe title="Shop" src="${inner}"></iframe>${busy}`, otherOrigin);
  const page = `<iframe title="Portal" src="${middle}"></iframe><script>onkeydown = () => frames[0].postMessage("", "*")</script>`;
  expect(summary(await press("Tab Enter", onHtml(page)))).toEqual(["violation change-announced"]);
});

test("a key in a frame waits for a slow server as long as a key in the page does", async () => {
  const server = await startServer({
    "/": `<main><h1>Talk</h1><iframe title="Comments" src="/comments"></iframe></main>`,
    "/comments": `<p id="list" tabindex="-1">Comments</p>${["Older", "Newer", "Top"]
      .map((name) => `<button onclick="this.remove(); fetch('/more').then(() => list.focus())">${name}</button>`)
      .join("")}`,
    "/more": (_, response) => setTimeout(() => response.end(), 3_500),
  });
  expect(summary(await press("Tab Enter ".repeat(3), server.url("/")))).toEqual([]);
});

test("a small frame that writes on a timer costs the page no verdict", async () => {
  const advert = `<p id="out"></p><script>setInterval(() => fetch("/ad", { method: "POST" }).then(() => (out.textContent = "Sale")), 8000)</script>`;
  const { findings, coverage } = await explore(
    onHtml(`<main><h1>Desk</h1><p id="row"></p><iframe title="Offer" src="${onHtml(advert)}"></iframe></main><script>
      const draw = () => (row.innerHTML = "<button>Restart</button>"); draw(); setInterval(draw, 10000)</script>`),
  );
  expect([summary({ findings }), coverage.behindWrites]).toEqual([["violation focus-survives-refresh"], undefined]);
});

describe("in a frame, as in a page,", () => {
  const framed = (html: string) =>
    onHtml(
      `<a href="/">Portal</a><main><h1>Desk</h1><iframe title="App" width="900" height="600" src="${onHtml(html)}"></iframe></main>`,
    );

  test("a link to the foot of the document skips", async () => {
    const html = `<a href="#foot">Hours</a><button>Order</button><p id="foot">Nine to five</p>`;
    expect(summary(await press("Tab Tab Enter Tab", framed(html)))).toEqual([]);
  });

  test("a consent bar that came with it is not opened by Tab", async () => {
    const html = `${BUTTONS}<script>onload = () => setTimeout(() => (bar.hidden = false), 100)</script><div id="bar" hidden role="dialog" aria-modal="true" aria-label="Cookies" style="position: fixed; bottom: 0; background: white">
      We use cookies. <button>Accept</button></div>`;
    expect(summary(await press("Tab Tab Tab", framed(html)))).toEqual([]);
  });

  test("a grid needs a way in", async () => {
    const cell = (text: string) => `<td role="gridcell" tabindex="-1">${text}</td>`;
    const html = `${BUTTONS}<table role="grid" aria-label="Stock"><tr>${cell("Fern")}${cell("4")}</tr></table>`;
    expect(summary(await explore(framed(html)))).toContain("violation grid-active-cell");
  });

  test("a timer that renders the focused control again is found", async () => {
    const html = `<p id="row"></p><script>const draw = () => (row.innerHTML = "<button>Restart</button>");
      draw(); setInterval(draw, 10000)</script>`;
    expect(summary(await explore(framed(html)))).toEqual(["violation focus-survives-refresh"]);
  });

  test("a link that changes the address needs no announcement of what it shows", async () => {
    const html = `<a href="#/week">Week</a><p id="out">Today: 3 orders</p>
      <script>onhashchange = () => (out.textContent = "This week: 12 orders")</script>`;
    expect(summary(await press("Tab Tab Enter", framed(html)))).toEqual([]);
  });
});

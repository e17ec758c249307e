import { expect, test } from "vitest";
import { press, run } from "../support/browser.ts";
import { tabwitness } from "../support/cli.ts";
import { onHtml, otherOrigin } from "../support/server.ts";

const SHOP = `<nav aria-label="Site"><ul><li><a href="/a" aria-current="page">Plants</a><li><a href="/b">Pots</a></ul></nav>
  <main><h1>Ferns <img alt="new" src="new.png"></h1>
  <p>They like <em>shade</em>. See <a href="/care">care</a> first.</p>
  <p hidden>Sold out</p><p aria-hidden="true">★★★</p>
  <fieldset><legend>Size</legend>
    <label><input type="radio" name="size"> Small</label><label><input type="radio" name="size" checked> Large</label>
  </fieldset>
  <select aria-label="Pot"><option>Clay<option selected>Zinc</select>
  <input type="date" aria-label="Deliver on" required>
  <details><summary>Returns</summary>Within a week</details></main>`;

async function heard(html: string, order: "tab" | "reading", settings = {}) {
  const result = await run(onHtml(html), { kind: "transcript", order }, settings);
  expect(result.stats.stoppedBecause).toBe("complete");
  return { ...result, said: result.transcript.lines.map(({ speech, depth }) => "  ".repeat(depth) + speech) };
}

test("the Tab order has each stop once, with the context entered, its state and its position", async () => {
  expect((await heard(SHOP, "tab")).said).toEqual([
    "Test, document",
    "Site, navigation. Plants, link, current page",
    "Pots, link",
    "main. care, link",
    "Size, group. Large, radio button, checked, 2 of 2",
    "Pot, combobox, Zinc",
    "Deliver on, date field, required",
    "Returns, button, collapsed",
  ]);
});

test("the reading order has landmarks, lists, headings and text, and nothing hidden", async () => {
  expect((await heard(SHOP, "reading")).said).toEqual([
    "Test, document",
    "Site, navigation",
    "  list, 2 items",
    "    Plants, link, current page",
    "    Pots, link",
    "main",
    "  Ferns new, heading, level 1",
    "  They like shade. See",
    "  care, link",
    "  first.",
    "  Size, group",
    "    Size",
    "    Small, radio button, not checked, 1 of 2",
    "    Small",
    "    Large, radio button, checked, 2 of 2",
    "    Large",
    "  Pot, combobox, Zinc",
    "  Deliver on, date field, required",
    "  Returns, button, collapsed",
  ]);
});

test("reading goes through frames, closed shadow roots and aria-owns, and keeps redacted text out", async () => {
  const html = `<div role="group" aria-label="Card" aria-owns="late"></div>
    <iframe title="Map" src="${onHtml("<h2>Depot</h2>", otherOrigin)}"></iframe>
    <div id="host">slotted</div><p id="late">Number <b class="secret">4929</b></p>
    <select class="secret"><option>4929</select>
    <script>host.attachShadow({ mode: "closed" }).innerHTML = "Closed and <slot></slot>";</script>`;
  expect((await heard(html, "reading", { redact: [".secret"] })).said.slice(1)).toEqual([
    "Card, group",
    "  Number [redacted]",
    "Map, frame",
    "  Depot, heading, level 2",
    "Closed and slotted",
    "combobox, [redacted]",
  ]);
});

test("a sorted header, a placeholder, a choice that is still required and a live region's name are said", async () => {
  const url = onHtml(`<table><tr><th aria-sort="ascending"><button>Price</button><tr><td>3</table>
    <input aria-label="Born" placeholder="DD/MM"><input placeholder="Search"><input aria-label="Town" placeholder="Any" value="Ely">
    <label><input type="checkbox" required> Agree</label>
    <button onclick="basket.textContent = 'One fern'">Add</button><p id="basket" role="status" aria-label="Basket"></p>`);
  const { events } = await press("Tab ×6 Enter", url);
  const said = events.filter(({ type }) => type === "step").map(({ entry }) => entry.speech.join(". "));
  expect(said.slice(1, 8)).toEqual([
    "column header, sorted ascending. Price, button",
    "Born, text field, DD/MM",
    "Search, text field",
    "Town, text field",
    "Agree, checkbox, not checked, required, invalid entry",
    "Add, button",
    "Basket, One fern",
  ]);
});

test("a page with no Tab stops has only its title, and a trap is told of", async () => {
  expect((await heard("<p>Closed today</p>", "tab")).said).toEqual(["Test, document"]);
  const trap = await heard('<button onkeydown="event.preventDefault()">Stay</button><a href="/a">Far</a>', "tab");
  expect(trap.said).toEqual(["Test, document", "Stay, button"]);
  expect(trap.warnings).toEqual([expect.stringContaining('Tab comes back to button "Stay"')]);
});

test("the command labels it as simulated, shows a silent stop, and prints a page's escapes as text", async () => {
  const url = onHtml('<button>Buy&#27;[2J</button><button aria-hidden="true">Ghost</button>');
  const { code, stdout } = await tabwitness(["transcript", url, "--budget", "2m"]);
  expect(stdout.split("\n")).toEqual([
    expect.stringMatching(/^Tab order of .*simulated/),
    "",
    "   Test, document",
    "1  Buy\ufffd[2J, button",
    "2  (silence)",
    "",
  ]);
  expect(code).toBe(0);
});

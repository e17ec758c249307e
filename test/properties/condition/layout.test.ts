import { expect, test } from "vitest";
import { CONDITIONS } from "../../../src/core/trace/conditions.ts";
import { press } from "../../support/browser.ts";
import { onHtml } from "../../support/server.ts";

const WORDS = "goes on for long enough to need more than one line in a narrow window";

const inDialog = (content: string, style = "") =>
  `<button onclick="d.showModal()">Open</button>
  <dialog id="d" aria-label="Plants" style="${style}"><button onclick="d.close()">Close</button>${content}</dialog>`;

/** The findings of one property, each as its tier and the first word of its element. */
async function found(property: string, keys: string, html: string) {
  const { findings, stats, properties } = await press(keys, onHtml(html), { conditions: [...CONDITIONS] });
  expect(stats.stoppedBecause, stats.cause).toBe("complete");
  const own = findings.filter((finding) => finding.property === property);
  const { held } = properties[property];
  return { held, lost: own.map(({ tier, target }) => `${tier} ${target.name.split(" ")[0]}`).sort() };
}

const scenes = (condition: string) =>
  [
    ["on a loaded page", condition, (content: string) => content],
    ["in a dialog", `Tab Enter ${condition}`, (content: string) => inDialog(content, "width: min(900px, 80vw)")],
  ] as const;

test.each(scenes("Zoom400"))("content-reflows tells lost content from what may scroll, %s", async (_, keys, scene) => {
  const page = scene(`
    <h2 style="width: 700px; font-size: 16px">Wide heading that ${WORDS}</h2>
    <div style="overflow: hidden"><p style="width: 600px">Clipped text that ${WORDS}</p></div>
    <section><blockquote style="height: 40px; margin: 0; overflow: hidden">Short box with text that ${WORDS}, and that ${WORDS}</blockquote></section>
    <ul><li><div style="overflow: hidden; white-space: nowrap; text-overflow: ellipsis">Row that ${WORDS}</div><button>More</button></li></ul>
    <div style="overflow: auto"><table><tr><td style="white-space: nowrap">Cell that ${WORDS}</td></tr></table></div>
    <pre style="overflow: auto">Code that ${WORDS}</pre>
    <h3 style="overflow: hidden; white-space: nowrap; text-overflow: ellipsis" title="Titled text that ${WORDS}">Titled text that ${WORDS}</h3>
    <aside style="display: flex; overflow: hidden">${[1, 2, 3, 4].map((n) => `<p style="flex: 0 0 600px">Slide ${n} that ${WORDS}</p>`).join("")}</aside>
    <address style="position: absolute; width: 1px; height: 1px; overflow: hidden">Hidden text that ${WORDS}</address>
    <style>@media (max-width: 400px) { nav { position: fixed; top: 0; left: -300px; width: 280px } }</style>
    <nav>Drawer that is put away</nav>
    <figure style="overflow: hidden" onwheel="this.scrollLeft += event.deltaX"><p style="width: 600px">Scripted scroller that ${WORDS}</p></figure>
    <script>addEventListener("wheel", (event) => event.preventDefault(), { passive: false })</script>`);
  expect((await found("content-reflows", keys, page)).lost).toEqual([
    "review Row",
    "violation Clipped",
    "violation Short",
    "violation Wide",
  ]);
});

test("a dialog that is taller than the zoomed window must scroll", async () => {
  const dialog = (maxHeight: string) =>
    inDialog(`<p style="margin-top: 400px">Terms at the end</p>`, `max-height: ${maxHeight}`);
  const keys = "Tab Enter Zoom400";
  expect((await found("content-reflows", keys, dialog("none"))).lost).toEqual(["violation Close"]);
  expect(await found("content-reflows", keys, dialog("80vh"))).toEqual({ held: 1, lost: [] });
});

test.each(scenes("TextSpacing"))("text-survives-spacing reports only new loss, %s", async (_, keys, scene) => {
  const page =
    scene(`<style>.line { width: 21ch; overflow: hidden; white-space: nowrap; font-family: monospace }</style>
    <h2 class="line">Clipped at its ending</h2>
    <section><div style="width: 21ch; height: 1.2em; font-family: monospace">Overlapping its other</div><div>Neighbour below the box</div></section>
    <h3 class="line">Cut before already, by its author</h3>
    <h4 class="line" style="text-overflow: ellipsis" title="Titled and truncated.">Titled and truncated.</h4>
    <h5 class="line" style="overflow: auto">Scrolls to its ending</h5>
    <p>Free text that ${WORDS}</p>`);
  const { lost } = await found("text-survives-spacing", keys, page);
  expect(lost).toEqual(["violation Clipped", expect.stringMatching(/violation (Overlapping|Neighbour)/)]);
});

test.each(scenes("Zoom400"))("controls-survive-zoom looks in the narrow layout's menu, %s", async (_, keys, scene) => {
  const page =
    scene(`<style>#more { display: none } @media (max-width: 400px) { .wide { display: none } #more { display: block } }</style>
    <nav class="wide"><a href="/ferns">Ferns</a></nav><button class="wide">Export</button>
    <button id="more" aria-expanded="false" onclick="menu.hidden = false; this.ariaExpanded = true">Menu</button>
    <div id="menu" hidden><a href="/ferns">All our plants</a></div>`);
  expect(await found("controls-survive-zoom", keys, page)).toEqual({ held: 1, lost: ["review Export"] });
});

const zoomed = async (html: string) => (await found("content-reflows", "Zoom400", html)).lost;
const TRUNCATED = "display: block; overflow: hidden; white-space: nowrap; text-overflow: ellipsis";

test("a truncated link is spared where the box round it hides its overflow too", async () => {
  const clamped = "display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1; overflow: hidden";
  const page = `<style>h2, h3, h4 { overflow: hidden; font-size: 16px }</style>
    <h2><a href="/a" style="${TRUNCATED}">Link that ${WORDS}</a></h2>
    <h3><a href="/b" style="${clamped}">Clamped link that ${WORDS}</a></h3>
    <section><h4><span style="${TRUNCATED}">Plain text that ${WORDS}</span></h4></section>`;
  expect(await zoomed(page)).toEqual(["violation Plain"]);
});

test("a tooltip may hold the whole of a truncated text", async () => {
  const page = `<style>h2, h3, h4 { ${TRUNCATED}; font-size: 16px }</style>
    <h2 title="Titled text that ${WORDS}">Titled text
      that ${WORDS}</h2>
    <h3 aria-label="Labelled text that ${WORDS}">Labelled text that ${WORDS}</h3>
    <h4 title="Other words" data-tooltip="Other words">Plain text that ${WORDS}</h4>`;
  expect(await zoomed(page)).toEqual(["review Labelled", "violation Plain"]);
});

test("the narrow layout may put a drawer, a pane or a logo's text away", async () => {
  const page = `<style>@media (max-width: 400px) {
      h1 { width: 40px; overflow: hidden; text-indent: -9999px; background: green }
      nav { position: relative; left: -100% }
      section > * { flex: 0 0 100% }
      aside > * { flex: 0 0 400px }
    }</style>
    <h1>Logo</h1><nav>Drawer</nav>
    <section style="display: flex; overflow: hidden"><div>List of letters</div><article>Pane of one letter</article></section>
    <aside style="display: flex; overflow: hidden"><div>First column</div><h2>Column that is pushed out</h2></aside>`;
  expect(await zoomed(page)).toEqual(["violation Column"]);
});

const teaser = (after: string) =>
  `<section><p style="max-height: 40px; overflow: hidden">Text that ${WORDS}, and that ${WORDS}</p>${after}</section>`;
const bar = (last: string) =>
  `<nav style="position: relative; height: 24px; line-height: 24px; padding-right: 60px; overflow: hidden">
    ${[1, 2, 3, 4, 5, 6].map((n) => `<a style="white-space: nowrap" href="/${n}">Department ${n}</a> `).join("")}<button style="position: absolute; top: 0; right: 0" ${last}</button></nav>`;
const slides = (after: string) =>
  `<section><div style="display: flex; overflow: hidden">
    ${[1, 2, 3].map((n) => `<p style="flex: 0 0 250px">Slide ${n} with some words to fill it</p>`).join("")}</div>${after}</section>`;
const rail = (lead: string) =>
  `<style>nav { overflow: hidden; white-space: nowrap } @media (max-width: 400px) { nav { width: 48px } }</style>
    <nav><a href="/ferns" style="display: flex">${lead}<span>Ferns</span></a></nav>`;
const foldedBar = (wide: string) =>
  `<style>#unfold { display: ${wide} } @media (max-width: 400px) { nav { height: 30px; overflow: hidden } nav a, #unfold { display: block; height: 30px } }</style>
    <nav><a id="unfold" href="#">Site</a> <a href="/tools">Tools</a></nav>`;

test.each([
  ["Tools", foldedBar("none"), foldedBar("inline")],
  ["Text", teaser("<button>Show more</button>"), teaser("<button>Buy</button>")],
  ["Text", teaser('<div><button aria-expanded="false">Whole text</button></div>'), teaser("<div>More soon</div>")],
  ["Department", bar('aria-haspopup="menu" aria-expanded="false">More'), bar(">Log in")],
  ["Slide", slides("<div><button>Previous</button><button>Next</button></div>"), slides("")],
  [
    "Ferns",
    rail('<svg width="48" height="24" style="flex: none"><circle cx="24" cy="12" r="9" /></svg>'),
    rail('<b style="flex: 0 0 48px">New</b>'),
  ],
])("what a control may bring into view is for review: %s, %#", async (word, correct, faulty) => {
  expect(await zoomed(correct)).toEqual([`review ${word}`]);
  expect(await zoomed(faulty)).toEqual([`violation ${word}`]);
});

test("a scroller may move a frame after the wheel, and a ticker moves by itself", async () => {
  const page = `<style>@keyframes pass { to { translate: -100% } } h2, h3, h4 { width: 600px; font-size: 16px }</style>
    <figure style="overflow: hidden" onwheel="requestAnimationFrame(() => this.scrollLeft += event.deltaX)">
      <h2>Scroller that ${WORDS}</h2></figure>
    <aside style="overflow: hidden"><h3 style="margin-left: 200px; animation: pass 200s linear infinite">Ticker that ${WORDS}</h3></aside>
    <section style="overflow: hidden"><h4>Still text that ${WORDS}</h4></section>`;
  expect(await zoomed(page)).toEqual(["violation Still"]);
});

test("a page whose scrolling was locked already loses nothing by zoom", async () => {
  const page = (paragraphs: number) =>
    `<style>body { overflow: hidden }</style>${Array.from({ length: paragraphs }, (_, i) => `<p>Paragraph ${i}</p>`).join("")}
    <button style="position: fixed; right: 0; bottom: 0" onclick="document.body.style.overflow = 'auto'">Accept cookies</button>`;
  expect(await zoomed(page(60))).toEqual([]);
  expect(await zoomed(page(12))).toEqual(["violation Paragraph"]);
});

test("only a flex container scrolls from its reversed end", async () => {
  const box = (style: string) =>
    `<div style="height: 60px; flex-direction: column-reverse; ${style}"><p>Text that ${WORDS}, and that ${WORDS}</p></div>`;
  expect(await zoomed(box("overflow: auto"))).toEqual([]);
  expect(await zoomed(box("overflow: hidden"))).toEqual(["violation Text"]);
});

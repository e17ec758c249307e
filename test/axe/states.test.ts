import { expect, test } from "vitest";
import { explore, press, run } from "../support/browser.ts";
import { onHtml, otherOrigin, startServer } from "../support/server.ts";

const AXE = { axe: true };
const FAINT = 'style="color: #bbb"';

const page = (body: string) => `<main><h1>Shop</h1>${body}</main>`;
const withDialog = (content: string) =>
  page(`<a href="#top">Top</a> <button onclick="terms.showModal()">Terms</button>
    <dialog id="terms" aria-label="Terms">${content}<button onclick="terms.close()">Close</button></dialog>`);

const ofAxe = ({ findings }) => findings.filter(({ property }) => property.startsWith("axe/"));
const summary = (result) => result.findings.map(({ property, tier }) => `${property} ${tier}`).sort();

test("a fault inside a dialog is confirmed by real keys, which check and replay then take", async () => {
  const server = await startServer({ "/": withDialog(`<p ${FAINT}>No refunds</p>`) });
  const url = server.url("/");
  const explored = await explore(url, AXE);
  expect(explored.warnings).toEqual([]);
  const [finding] = explored.findings;
  expect(explored.findings).toMatchObject([
    {
      property: "axe/color-contrast",
      tier: "violation",
      basis: "wcag",
      confirmation: "replayed",
      target: { selector: "#terms > p", name: "No refunds" },
      witness: [{ key: "Tab" }, { key: "Tab" }, { key: "Enter" }],
    },
  ]);
  expect(explored.rules.find(({ id }) => id === finding.property)).toMatchObject({ wcag: ["1.4.3"] });

  const checked = await run(url, { kind: "check", witness: finding.witness }, AXE);
  expect(checked.findings.map(({ id }) => id)).toEqual([finding.id]);

  const replayed = async (settings) => (await run(url, { kind: "replay", findings: [finding] }, settings)).replays[0];
  expect(await replayed(AXE)).toMatchObject({ status: "still-fails" });
  expect(await replayed({ axe: false })).toMatchObject({ status: "unreachable" });
  server.routes["/"] = withDialog("<p>No refunds</p>");
  expect(await replayed(AXE)).toMatchObject({ status: "fixed" });
});

test("only the first of a rule's doubts is replayed, and the others keep the picture of their first sight", async () => {
  const dialog = (tag: string) => `<button onclick="this.nextElementSibling.showModal()">Open ${tag}</button>
    <dialog aria-label="About ${tag}"><${tag} style="background: linear-gradient(#eee, #fff)">No refunds</${tag}>
    <button onclick="this.parentNode.close()">Close</button></dialog>`;
  const result = await explore(onHtml(page(["p", "h2", "pre"].map(dialog).join(""))), { ...AXE, screenshots: true });
  const doubts = ofAxe(result).filter(({ property }) => property === "axe/color-contrast");
  expect(doubts.map(({ confirmation }) => confirmation).sort()).toEqual(["replayed", "seen-once", "seen-once"]);
  for (const { id } of doubts) {
    const { evidence } = result.events.findLast((event) => event.finding?.id === id && event.evidence);
    expect(evidence.after).toMatchObject({
      screenshot: expect.stringMatching(/^data:image/),
      target: { name: "No refunds" },
    });
  }
});

test("the first keyboard finding comes before axe's findings on the loaded page", async () => {
  const result = await explore(onHtml(page(`<p ${FAINT}>Sale</p><button style="outline: 0">Buy</button>`)), AXE);
  const order = result.events.filter(({ type }) => type === "finding").map(({ finding }) => finding.property);
  expect([...new Set(order)]).toEqual(["focus-visible", "axe/color-contrast"]);
  expect(ofAxe(result)).toMatchObject([{ confirmation: "loaded", witness: [] }]);
});

test("one template gives one finding, with a count", async () => {
  const cards = ["Fern", "Ivy", "Palm", "Yucca"].map((name) => `<li><span ${FAINT}>${name}</span></li>`);
  const result = await press("Tab", onHtml(page(`<ul>${cards.join("")}</ul>`)), AXE);
  expect(result.findings).toMatchObject([{ property: "axe/color-contrast", count: 4 }]);
});

test("what one of our properties reports is not reported again", async () => {
  const body = `<button></button><input><img src="a.png"><h3>Deep</h3>
    <div aria-hidden="true"><a href="#a" style="position: absolute; left: -999px">Hidden</a></div>`;
  const result = await press("Tab Tab Tab", onHtml(page(body)), { ...AXE, disabled: ["axe/target-size"] });
  expect([...new Set(summary(result))]).toEqual([
    "focus-never-hidden violation",
    "has-name violation",
    "heading-order review",
  ]);
});

test("best practices, and what axe cannot tell, are for review", async () => {
  const body = '<p style="background: linear-gradient(#fff, #eee)">On a gradient</p><button tabindex="2">Buy</button>';
  const result = await press("Tab", onHtml(page(body)), AXE);
  expect(summary(result)).toEqual(["axe/color-contrast review", "axe/tabindex review"]);
});

test("a name that differs from the label is a violation, unless it may only spell out an abbreviation", async () => {
  const body = '<button aria-label="Submit">Send</button><a href="/a" aria-label="Mill Avenue">Mill Ave.</a>';
  expect(summary(await press("Tab", onHtml(page(body)), AXE))).toEqual([
    "axe/label-content-name-mismatch review",
    "axe/label-content-name-mismatch violation",
  ]);
});

test("the rules about a whole page rest while a menu hides it", async () => {
  const html = `${page('<button id="opener" aria-haspopup="menu" aria-expanded="false">More</button>')}
    <div id="menu" role="menu" aria-label="More" hidden style="position: absolute; top: 8em; background: white">
      <div role="menuitem" tabindex="-1" aria-sort="ascending">Rename</div></div>
    <script>
      const button = document.getElementById("opener");
      button.onclick = () => {
        menu.hidden = false;
        button.ariaExpanded = document.querySelector("main").ariaHidden = "true";
        menu.firstElementChild.focus();
      };
    </script>`;
  const result = await press("Tab Enter", onHtml(html), AXE);
  expect(ofAxe(result).map(({ property }) => property)).toEqual(["axe/aria-allowed-attr"]);
});

test("frames of another site are scanned, but not as pages of their own", async () => {
  const framed = onHtml(`<html><body><p id="note" ${FAINT}>Framed</p>`, otherOrigin);
  const result = await press("Tab", onHtml(page(`<iframe id="ad" title="Offer" src="${framed}"></iframe>`)), AXE);
  expect(result.findings).toMatchObject([{ property: "axe/color-contrast", target: { selector: "#ad >>> #note" } }]);
});

test("a frame with a link in it may not be taken out of the Tab order", async () => {
  const frame = (id, attributes) =>
    `<iframe id="${id}" title="${id}" ${attributes} srcdoc="<a href=/>Home</a>"></iframe>`;
  const result = await press("Tab", onHtml(page(frame("open", "") + frame("shut", 'tabindex="-1"'))), AXE);
  expect(ofAxe(result)).toMatchObject([
    { property: "axe/frame-focusable-content", count: 1, target: { selector: "#shut >>> html" } },
  ]);
});

test("text that appears inside a closed shadow root does not break the scan", async () => {
  const html = page(`<div id="host"></div><script>
    const root = host.attachShadow({ mode: "closed" });
    root.innerHTML = '<button>Save</button><p role="status"></p>';
    root.firstChild.onclick = () => (root.lastChild.textContent = "Saved");
  </script>`);
  expect(await press("Tab Enter", onHtml(html), AXE)).toMatchObject({ findings: [], warnings: [] });
});

test("include, exclude, redact and disabled rules are obeyed", async () => {
  const url = onHtml(
    page(`<section id="in"><h2 ${FAINT}>Account</h2><div class="ad"><p ${FAINT}>Advert</p></div>
      <p ${FAINT}>Card <b class="secret" aria-live="4929-1234">4929-1234</b></p><a href="#a" tabindex="3">Pay</a></section>
      <p ${FAINT}>Outside</p>`),
  );
  const settings = { include: ["#in"], exclude: [".ad"], redact: [".secret"], disabled: ["axe/tabindex"] };
  const result = await press("Tab", url, { ...AXE, ...settings });
  expect(ofAxe(result).map(({ property, target }) => `${property} ${target.selector}`)).toEqual([
    "axe/aria-valid-attr-value #in > p > b",
    "axe/color-contrast #in > h2",
    "axe/color-contrast #in > p",
    "axe/color-contrast #in > p > b",
  ]);
  expect(JSON.stringify(result)).not.toContain("4929");
  expect(ofAxe(await press("Tab", url, { ...AXE, disabled: ["axe/*"] }))).toEqual([]);
});

test("on a page too large for its share of the budget, the run says what axe left out", async () => {
  const rows = "<p><span>a</span> <b>b</b> <i>c</i></p>".repeat(8_000);
  const result = await press("Tab", onHtml(page(`<a href="#a">Top</a>${rows}`)), { ...AXE, budgetMs: 25_000 });
  expect(result.warnings).toEqual([expect.stringMatching(/^axe-core gets a fifth .* did not finish /)]);
});

import { claimsAbout } from "../../support/claims.ts";
import { COVER, modalPage, PANEL, SPINNER, shadowPage } from "./pages.ts";

const { violated, forReview, holds, spares } = claimsAbout("dialog-has-role");

const FORM = `<h2>Edit address</h2><button id="done">Done</button>`;

violated(
  "a panel lies beside its backdrop",
  "Tab Enter",
  modalPage({ markup: `<div style="${COVER}"></div><div id="box" style="${PANEL}">${FORM}</div>` }),
  /reads "Edit address.*no dialog role/,
);

violated("the layer is in a closed shadow root", "Tab Enter", shadowPage({ attributes: "" }), /no dialog role/);

violated(
  "the backdrop is the panel's own pseudo-element",
  "Tab Enter",
  modalPage({
    markup: `<style>#box::before { content: ""; z-index: -1; ${COVER} }</style><div id="box" style="${PANEL}">${FORM}</div>`,
  }),
  /no dialog role/,
);

holds(
  "the role is on a wrapper round the backdrop",
  "Tab Enter",
  modalPage({
    markup: `<div role="dialog" aria-label="Edit"><div style="${COVER}"><div id="box" style="${PANEL}">${FORM}</div></div></div>`,
  }),
);

spares(
  "a menu with a backdrop is a menu",
  "Tab Enter",
  modalPage({ attributes: `role="menu" aria-label="Actions"`, content: `<button role="menuitem">Rename</button>` }),
  /menu \\"Actions\\"","attribute":"open"/,
);

spares(
  "a loading veil with a heading and a spinner is no dialog",
  "Tab Enter",
  modalPage({
    attributes: "",
    content: `<h2>Please wait</h2>${SPINNER}<p>We are checking your address now.</p>`,
    onOpen: "",
  }),
  /overlay/,
);

spares(
  "a player that grows to fill the screen is no layer",
  "Tab Enter",
  `<h1>Harbour</h1><p>Filmed at dawn.</p><p>Two minutes long.</p>
  <div id="player" style="position: relative; height: 200px">
    <div style="position: absolute; inset: 0; background: black"><video style="width: 100%; height: 100%"></video></div>
    <button style="position: absolute; top: 50%" onclick="player.style = '${COVER}'; this.textContent = 'Shrink'">Grow</button>
  </div>`,
  /Shrink/,
);

const BOX = `<div id="box" style="${PANEL}"><h2>Edit address</h2><button id="done">Done</button></div>`;

violated(
  "the tint lets the pointer through, under a clear cover",
  "Tab Enter",
  modalPage({
    markup: `<div style="${COVER}; pointer-events: none"></div><div style="${COVER}; background: none">${BOX}</div>`,
  }),
  /no dialog role/,
);

violated(
  "the backdrop is the pseudo-element of an empty span",
  "Tab Enter",
  modalPage({ markup: `<style>#veil::before { content: ""; ${COVER} }</style><span id="veil"></span>${BOX}` }),
  /no dialog role/,
);

violated(
  "focus on a plain wrapper round the backdrop and the box is no second fault",
  "Tab Enter",
  modalPage({
    markup: `<div id="all" tabindex="-1"><div style="${COVER}"></div>${BOX}</div>`,
    onOpen: "page.inert = true; all.focus();",
  }),
  /no dialog role/,
);

const bare = (style: string, onOpen = "") =>
  modalPage({ markup: `<div id="box" style="${style}">${FORM}</div>`, onOpen });
const WINDOW = `${PANEL}; height: 40%`;

violated(
  "a window lies over the page with no backdrop",
  "Tab Enter",
  bare(WINDOW),
  /lies over the page like a dialog/,
  ["dialog-takes-focus"],
);

forReview("a window with no backdrop takes focus", "Tab Enter", bare(WINDOW, "done.focus();"), /no dialog role/);

spares(
  "a window that is announced and leaves focus alone is a notice",
  "Tab Enter",
  `${bare(WINDOW, "live.textContent = 'Address saved';")}<p id="live" role="status"></p>`,
  /Address saved/,
);

spares(
  "a card in a corner is no dialog",
  "Tab Enter",
  bare("position: fixed; right: 0; bottom: 0; width: 220px; background: white", "done.focus();"),
  /Done, button/,
);

const COVERED_LINE = `<p style="position: absolute; top: 32%; left: 0; right: 0; text-align: justify">${"Parcels go to this address. ".repeat(9)}</p>`;
const PLACED = "position: absolute; inset: 30%; background: white";

for (const [what, style] of Object.entries({
  "a drawer": "position: fixed; inset: 0 0 0 70%; background: white",
  "a window that scrolls with the page": PLACED,
}))
  violated(`${what} lies over a few lines of text`, "Tab Enter", COVERED_LINE + bare(style), /lies over the page/, [
    "dialog-takes-focus",
  ]);

violated(
  "a window is placed in an application's shell",
  "Tab Enter",
  `<div style="position: fixed; inset: 0; overflow: auto">${COVERED_LINE + bare(PLACED)}</div>`,
  /lies over the page/,
  ["dialog-takes-focus"],
);

spares("a box is placed where the page is empty", "Tab Enter", bare(PLACED, "done.focus();"), /Done, button/);

const STEP = `<div id="box" style="position: fixed; top: 2px; right: 30px; background: white">Your parcels <button id="done">Done</button></div>`;
const tour = (backdrop: string) => modalPage({ markup: backdrop + STEP, onOpen: "done.focus();" });
const piece = (inset: string) => `<div style="${COVER}; inset: ${inset}"></div>`;

for (const [how, backdrop] of Object.entries({
  "an SVG path": `<svg viewBox="0 0 10 10" preserveAspectRatio="none" style="position: fixed; inset: 0; width: 100%; height: 100%; pointer-events: none">
    <path d="M0 0H10V10H0Z M4 4V6H6V4Z" style="opacity: .6; pointer-events: auto"/></svg>`,
  "four boxes": ["0 0 60% 0", "60% 0 0 0", "40% 60% 40% 0", "40% 0 40% 60%"].map(piece).join(""),
  "a shadow": `<div style="${COVER}; background: none"></div><div style="position: fixed; inset: 40%; box-shadow: 0 0 0 5000px #0008"></div>`,
}))
  violated(`a backdrop with a hole is ${how}`, "Tab Enter", tour(backdrop), /reads "Your parcels.*blocks the page/);

const SPOTLIGHT = `<div style="position: fixed; inset: 40%; box-shadow: 0 0 0 5000px #0008"></div>`;

violated(
  "only a spotlight's shadow dims the page",
  "Tab Enter",
  modalPage({ markup: SPOTLIGHT + STEP, onOpen: "" }),
  /reads "Your parcels.*lies over the page/,
  ["dialog-takes-focus"],
);

const dimmingPage = (control: string, content: string, controlStyle = "position: relative; z-index: 2") => `
  <div style="${controlStyle}">${control}</div>
  <div id="panel" hidden style="position: absolute; z-index: 2; inset: 40px 0 auto; height: 320px; background: white">${content}</div>
  <div id="cover" hidden style="${COVER}; z-index: 1"></div><main>${"<p>Parcels go to this address.</p>".repeat(9)}</main>
  <script>
    function show(isOpen) { panel.hidden = cover.hidden = !isOpen; control.ariaExpanded = isOpen; }
    onkeydown = ({ key }) => { if (key === "Escape") { show(false); control.focus(); } };
  </script>`;
const PRODUCTS = `<button id="control" aria-expanded="false" aria-controls="panel" onclick="show(panel.hidden)">Products</button>`;
const LINKS = `<h2>Plan</h2><a href="/boards">Boards</a> <a href="/maps">Roadmaps</a>`;

spares(
  "a navigation's panel dims the page, and its button stays in front",
  "Tab Enter Tab Tab",
  dimmingPage(PRODUCTS, LINKS),
  /Boards/,
);

spares(
  "a search field's suggestions dim the page",
  "Tab",
  dimmingPage(
    `<input id="control" role="combobox" aria-label="Search" aria-expanded="false" aria-controls="found" onfocus="show(true)">`,
    `<h2>Recent searches</h2><div id="found" role="listbox" aria-label="Recent"><div role="option">Ferns and mosses of the north</div></div>`,
  ),
  /Recent.*open/,
);

violated(
  "the backdrop covers the expanded button too",
  "Tab Enter",
  dimmingPage(PRODUCTS.replace("show(panel.hidden)", "show(true); panel.querySelector('a').focus()"), LINKS, ""),
  /no dialog role/,
);

spares(
  "a frame holds the header and the side bar, which lie over the first lines of the page",
  "Tab",
  `<div style="position: fixed; inset: 0; z-index: 1; pointer-events: none">
    <header style="height: 150px; background: #ccc; pointer-events: auto"><a href="/">Home</a></header>
    <nav style="height: 100%; width: 60px; background: #ccc; pointer-events: auto"><a href="/all">All</a></nav>
  </div><main><h1>Load</h1><p>Of the last hour</p><p style="margin: 200px">Nothing unusual</p></main>`,
  /Home, link/,
);

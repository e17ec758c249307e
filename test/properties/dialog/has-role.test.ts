import { claimsAbout } from "../../support/claims.ts";
import { COVER, modalPage, PANEL, SPINNER, shadowPage } from "./pages.ts";

const { violated, holds, spares } = claimsAbout("dialog-has-role");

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

import { claimsAbout } from "../../support/claims.ts";

const { violated, holds, spares, excepts } = claimsAbout("range-arrows");

const slider = (attributes: string, onKey = "") =>
  `<div role="slider" tabindex="0" aria-label="Volume" aria-valuemin="0" aria-valuemax="10" ${attributes} onkeydown="${onKey}">o</div>`;

violated(
  "a slider ignores arrows",
  "Tab ArrowRight",
  slider('aria-valuenow="5"'),
  /slider "Volume" left its exposed value/,
);

violated(
  "a spin button changes its text and not its value",
  "Tab ArrowUp",
  `<div role="spinbutton" tabindex="0" aria-label="Guests" aria-valuenow="2" onkeydown="this.textContent++">2</div>`,
  /ArrowUp and ArrowDown on spinbutton "Guests"/,
);

holds(
  "a right-to-left slider is at its limit",
  "Tab ArrowRight",
  `<input dir="rtl" type="range" aria-label="Volume" value="0">`,
);

holds(
  "an upright slider at its top answers only to ArrowDown",
  "Tab ArrowRight",
  slider('aria-valuenow="10" aria-orientation="vertical"', "event.key === 'ArrowDown' && this.ariaValueNow--"),
);

spares("a read-only slider stays", "Tab ArrowRight", slider('aria-valuenow="5" aria-readonly="true"'), /read only/);

excepts(
  "the arrows go up and down a grid's column of number fields",
  "Tab ArrowDown ArrowUp ArrowDown",
  `<table role="grid" aria-label="Order">
    <tr><td><input type="number" value="2" aria-label="Ferns"></td></tr>
    <tr><td><input type="number" value="2" aria-label="Mosses" tabindex="-1"></td></tr></table>
  <script>onkeydown = (event) => {
    const to = document.querySelectorAll("input")[{ ArrowUp: 0, ArrowDown: 1 }[event.key]];
    if (to) { event.preventDefault(); to.focus(); }
  };</script>`,
  "typedCell",
);

spares(
  "a page number has no other page to go to",
  "Tab ArrowUp ArrowDown ArrowUp",
  `<input type="number" aria-label="Page" min="1" max="1" value="1">`,
  /Page, spin ?button/,
);

spares(
  "a slider's maximum is under its minimum",
  "Tab ArrowRight ArrowLeft ArrowUp",
  slider('aria-valuenow="0"').replace('"10"', '"-1"'),
  /Volume, slider/,
);

violated(
  "a script keeps the arrows from a number field",
  "Tab ArrowUp",
  `<input type="number" aria-label="Page" value="1" onkeydown="if (event.key !== 'Tab') event.preventDefault()">`,
  /ArrowUp and ArrowDown on spinbutton "Page"/,
);

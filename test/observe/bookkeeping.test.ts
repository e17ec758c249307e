/** What applications do at every key, whatever it is: note the kind of input, and start the session's time limit again. */
import { claimsAbout } from "../support/claims.ts";

const NOTES_INPUT = `<script>for (const type of ["keydown", "pointerdown"])
  addEventListener(type, (event) => { document.body.dataset.input = type + event.key }, true)</script>`;

const timeLimit = (ms: number) =>
  `<script>let limit; addEventListener("keydown", () => { clearTimeout(limit); limit = setTimeout(() => {}, ${ms}) })</script>`;

claimsAbout("menu-can-be-entered").violated(
  "an arrow that the page only notes on its root has done nothing",
  "Tab Enter",
  `<button aria-haspopup="menu" aria-expanded="false" onclick="this.ariaExpanded = true; kinds.hidden = false">Add</button>
    <div id="kinds" role="menu" aria-label="Kinds" hidden style="position: absolute; top: 40px; background: #fff">
      <div role="menuitem" tabindex="-1">Note</div></div><button>Help</button>${NOTES_INPUT}`,
  /none of ArrowDown/,
);

claimsAbout("disclosure-exposes-state").spares(
  "a field's hints are no suggestions, though the page notes the arrow on its root",
  'Tab "a" ArrowDown',
  `<label>Password <input oninput="hints.hidden = false"></label>
    <div id="hints" hidden style="position: absolute; background: #fff"><p>Six letters</p><p>No spaces</p></div>${NOTES_INPUT}`,
  /Six letters/,
);

claimsAbout("typing-reaches-field").spares(
  "a modal that an older timer opens is not the doing of a key that the page notes on its root",
  'Tab "x"',
  `<main><label>Code <input id="code"></label></main><dialog id="news" aria-label="News"><button>Close</button></dialog>
    <script>setInterval(() => code.value && !news.open && news.showModal(), 40)</script>${NOTES_INPUT}`,
  /News, dialog/,
);

for (const [kind, ms] of Object.entries({ "half a minute": 30_000, "a quarter of an hour": 900_000 })) {
  claimsAbout("focus-survives-activation").violated(
    `a time limit of ${kind} that each key renews is no work that may bring focus back`,
    "Tab Enter",
    `<button onclick="this.disabled = true">Refresh</button>${timeLimit(ms)}`,
    /it was disabled/,
  );
}

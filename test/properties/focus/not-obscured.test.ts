import { claimsAbout } from "../../support/claims.ts";

const { violated, forReview, holds, spares } = claimsAbout("focus-not-obscured");

const underBar = (barHeight: number, background = "white") => `
  <textarea aria-label="Notes" style="position: absolute; top: 10px; height: 200px"></textarea>
  <header style="position: fixed; inset: 0 0 auto; height: ${barHeight}px; background: ${background}">Sale</header>`;

const underPanel = (script: string) => `
  <button aria-expanded="false" onclick="panel.hidden = false; this.ariaExpanded = true">Filters</button><p><a href="/help">Help</a></p>
  <div id="panel" hidden style="position: absolute; top: 32px; width: 200px; height: 100px; background: white">
    <label><input type="checkbox"> In stock</label></div><script>${script}</script>`;

violated(
  "a fixed bar lies over a field",
  "Tab",
  underBar(300),
  /Text field "Notes" took focus while wholly covered by .*Sale/,
);

violated(
  "a popup stays open over the next link, even on Escape",
  "Tab Enter Tab",
  underPanel(""),
  /Link "Help" took focus while wholly covered/,
);

holds(
  "the user can put away what they opened, without moving focus",
  "Tab Enter Tab Escape",
  underPanel(`onkeydown = ({ key }) => { if (key === "Escape") panel.hidden = true; };`),
  /Help/,
);

forReview(
  "Escape puts the popup away, and takes focus back to its button",
  "Tab Enter Tab Escape",
  underPanel(
    `onkeydown = ({ key }) => { if (key === "Escape") { panel.hidden = true; const button = document.querySelector("button"); button.ariaExpanded = false; button.focus(); } };`,
  ),
  /Link "Help" took focus while wholly covered by .*In stock/,
);

holds(
  "the popup closes as focus goes elsewhere",
  "Tab Enter Tab",
  underPanel(
    `document.links[0].onfocus = () => { panel.hidden = true; document.querySelector("button").ariaExpanded = false; };`,
  ),
  /Help/,
);

holds("a sliver of the field shows", "Tab", underBar(205));

holds("the bar can be seen through", "Tab", underBar(300, "rgb(0 0 0 / 30%)"));

holds(
  "a checkbox lies under its own drawing",
  "Tab",
  `<label style="position: relative"><input type="checkbox">
    <span style="position: absolute; inset: -4px auto auto 0; width: 28px; height: 28px; background: teal"></span> Gift</label>`,
);

const SPLASH = `<main><h1>Shop</h1><p>Ferns</p><button>Buy</button></main>
  <div id="splash" style="position: fixed; inset: 0; background: white">Loading</div>`;

holds(
  "the first key waits for a loading screen to go",
  "Tab",
  `${SPLASH}<script>setTimeout(() => splash.remove(), 900)</script>`,
);

spares("a loading screen that stays is no fault of each control under it", "Tab", SPLASH, /Buy/);

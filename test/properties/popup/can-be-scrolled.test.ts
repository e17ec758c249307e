import { claimsAbout } from "../../support/claims.ts";
import { FLOATING } from "./pages.ts";

const { violated, holds, spares } = claimsAbout("popup-can-be-scrolled");

const TEXT = "A heron stands in shallow water. ".repeat(20);
const SCROLLS = "width: 200px; height: 80px; overflow: auto";

const box = (attributes: string, text = TEXT) =>
  `<div id="popup" role="region" aria-label="Description" ${attributes} hidden style="${FLOATING}; ${SCROLLS}">${text}</div>`;

const page = (popup: string, script = "") => `
  <button id="about" aria-expanded="false" aria-controls="popup"
    onclick="popup.hidden = false; this.ariaExpanded = true">About</button>${popup}<button>Reply</button>
  <script>${script}</script>`;

violated("the popup is out of the Tab order", "Tab Enter", page(box('tabindex="-1"')), /more text than fits/);
violated(
  "focus goes to a dialog round the box that scrolls",
  "Tab Enter",
  page(
    `<div id="popup" role="dialog" aria-label="Description" tabindex="-1" hidden style="${FLOATING}">
      <div tabindex="-1" style="${SCROLLS}">${TEXT}</div></div>`,
    `about.addEventListener("click", () => popup.focus());`,
  ),
  /Dialog "Description" of button "About"/,
);
holds(
  "the button scrolls it",
  "Tab Enter",
  page(box('tabindex="-1"'), `about.onkeydown = ({ key }) => { if (key === "PageDown") popup.scrollTop += 60; };`),
);
spares(
  "it takes focus",
  "Tab Enter",
  page(box('tabindex="-1"'), `about.addEventListener("click", () => popup.focus());`),
  /Description, region/,
);
spares("the browser makes it a Tab stop", "Tab Enter Tab", page(box("")), /Description, region/);
spares("its text fits", "Tab Enter", page(box('tabindex="-1"', "A heron.")), /expanded/);
spares(
  "the arrows move a highlight, which scrolls it in the end",
  "Tab Enter",
  page(
    box('tabindex="-1"', "<div>Heron</div>".repeat(20)),
    `let at = 0;
    about.onkeydown = ({ key }) => {
      if (key !== "ArrowDown") return;
      popup.children[at].style.background = "gold";
      popup.children[at++].scrollIntoView({ block: "nearest" });
    };`,
  ),
  /expanded/,
);

const AT_END = `about.addEventListener("click", () => { popup.scrollTop = popup.scrollHeight; });`;
const REVERSED = `about.addEventListener("click", () => { popup.style.cssText += "display: flex; flex-direction: column-reverse"; });`;
const PAGES = `about.onkeydown = ({ key }) => popup.scrollBy(0, { PageUp: -60, PageDown: 60 }[key] ?? 0);`;

holds("it opens at its end, and the button scrolls it", "Tab Enter", page(box('tabindex="-1"'), AT_END + PAGES));
holds("it is a reversed column that the button scrolls", "Tab Enter", page(box('tabindex="-1"'), REVERSED + PAGES));
violated("it opens at its end and stays there", "Tab Enter", page(box('tabindex="-1"'), AT_END), /ArrowUp and PageUp/);

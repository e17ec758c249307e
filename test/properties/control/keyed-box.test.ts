import { claimsAbout } from "../../support/claims.ts";

const [byPointer, byTab] = [claimsAbout("pointer-only-control"), claimsAbout("control-reachable")];

/** One Tab stop round two items, of which the script may mark one. */
const box = (item: string, onKey = "") => `<style>.at { background: gold }</style>
  <main><button>First</button><div id="list" tabindex="0" style="height: 30px; overflow: auto" onkeydown="${onKey}">
    ${item}<p>Mosses</p></div><p id="out" role="status"></p></main>
  <dialog id="sheet" aria-label="Plant"><button>Close</button></dialog>`;

const row = (onClick: string) => `<div onclick="${onClick}">Ferns</div>`;
const CHOOSES = row("out.textContent = innerText");
const LINK = `<div><a href="/ferns" tabindex="-1">Ferns</a></div>`;

const MARKS = "if (event.key === 'ArrowDown') { event.preventDefault(); lastElementChild.className = 'at'; }";
const MARKS_ACROSS = "if (event.key === 'ArrowRight') lastElementChild.className = 'at'";

byPointer.forReview("arrows move a highlight among the rows", "Tab", box(CHOOSES, MARKS), /"Ferns".*takes the arrows/);

byPointer.forReview(
  "only the right arrow does, and is not cancelled",
  "Tab",
  box(CHOOSES, MARKS_ACROSS).replace("overflow: auto", ""),
  /"Ferns"/,
);

byPointer.forReview("the row's click opens a dialog", "Tab", box(row("sheet.showModal()"), MARKS), /"Ferns"/);

byPointer.violated("arrows only scroll the rows", "Tab", box(CHOOSES), /"Ferns"/);

byTab.forReview(
  "arrows move a highlight among the links",
  "Tab Tab Tab Tab",
  box(LINK, MARKS),
  /"Ferns".*takes the arrows/,
);

byTab.violated("arrows only scroll the links", "Tab Tab Tab Tab", box(LINK), /link "Ferns"/);

import { claimsAbout } from "../../support/claims.ts";
import { DAYS, gridPage } from "./grids.ts";

const { violated, forReview, holds, spares, excepts } = claimsAbout("grid-arrows");

violated(
  "the arrows do nothing",
  "Tab ArrowRight",
  gridPage({ steps: {} }),
  /ArrowRight in grid "March" did not move, instead of going to cell "2"/,
);

violated(
  "ArrowDown goes to the next day's button rather than the next week's",
  "Tab ArrowDown",
  gridPage({
    rows: DAYS.replace(/<td tabindex="-1">(\d)/g, `<td><button tabindex="-1">$1</button>`),
    steps: { ArrowDown: 1 },
  }),
  /went to cell "2", instead of going to cell "4"/,
);

violated(
  "the grid takes focus itself, and no arrow leads into it",
  "Tab ArrowDown",
  `<table role="grid" aria-label="March" tabindex="0">${DAYS}</table>`,
  /did not move/,
);

forReview(
  "Tab reaches every link of a table that is only called a grid",
  "Tab ArrowDown",
  `<table role="grid" aria-label="Orders"><tr><td><a href="/a">Ferns</a></td></tr><tr><td><a href="/b">Palms</a></td></tr></table>`,
  /did not move/,
);

holds("it stops at its edges", "Tab ArrowUp ArrowLeft ArrowDown", gridPage());

holds(
  "a calendar turns the month",
  "Tab ArrowRight ArrowUp",
  gridPage({ atEdge: "for (const cell of cells()) cell.textContent = Number(cell.textContent) + 19;" }),
);

spares(
  "a field in a cell keeps the arrows",
  "Tab ArrowRight",
  gridPage({ rows: `<tr><td><input tabindex="-1" aria-label="Count"></td><td tabindex="-1">Ferns</td></tr>` }),
  /Count, text field/,
);

holds(
  "a cell spans columns",
  "Tab ArrowRight ArrowDown ArrowDown",
  gridPage({
    rows: DAYS.replace("</tr>", `</tr><tr><td tabindex="-1" colspan="3">Week</td></tr>`),
    steps: { ArrowRight: 1, ArrowDown: 2 },
  }),
);

holds(
  "right to left, ArrowLeft goes forward",
  "Tab ArrowRight ArrowLeft",
  gridPage({ attributes: `dir="rtl"`, steps: { ArrowLeft: 1, ArrowRight: -1 } }),
);

spares(
  "its head and its body have a Tab stop each",
  "Tab ArrowDown Tab ArrowUp",
  `<table role="grid" aria-label="Stock"><thead><tr><th tabindex="0">Name</th><th tabindex="-1">Count</th></tr></thead>
  <tbody><tr><td tabindex="0">Pear</td><td tabindex="-1">2</td></tr></tbody></table>`,
  /Name.*ArrowDown.*Pear.*ArrowUp/s,
);

spares(
  "the arrows stay below headers that only script can focus",
  "Tab ArrowUp",
  `<table role="grid" aria-label="Sheet"><tr><th tabindex="-1">A</th></tr><tr><td tabindex="0">One</td></tr></table>`,
  /One, cell"\],\[\]\]\n\["ArrowUp",\[\],\[\]\]/,
);

excepts(
  "the arrows are off while focus is on a cell's control",
  "Tab Enter ArrowDown",
  `<table role="grid" aria-label="Plants">
    <tr><td tabindex="0"><button tabindex="-1">Edit fern</button></td></tr>
    <tr><td tabindex="-1"><button tabindex="-1">Edit moss</button></td></tr></table>
  <script>onkeydown = (event) => {
    const cell = event.target.closest("td");
    if (event.key === "Escape") cell.focus();
    if (event.target !== cell) return;
    if (event.key === "Enter") { event.preventDefault(); cell.firstChild.focus(); }
    document.querySelectorAll("td")[{ ArrowUp: 0, ArrowDown: 1 }[event.key]]?.focus();
  };</script>`,
  "enteredCell",
);

import { claimsAbout } from "../../support/claims.ts";

const { forReview, holds, excepts, spares } = claimsAbout("drag-has-keyboard-alternative");

/** A list that the browser's own drag and drop reorders. */
const list = (inside = "", attributes = "") => `<ul id="plants">${["Fern", "Moss", "Ivy"]
  .map((name) => `<li draggable="true" style="height: 40px" ${attributes}>${name} ${inside}</li>`)
  .join("")}</ul><script>
  let held;
  const down = (item) => item.nextSibling && item.before(item.nextSibling);
  plants.ondragstart = (event) => { held = event.target };
  plants.ondragover = (event) => event.preventDefault();
  plants.ondrop = (event) => event.target.closest("li").after(held);</script>`;

const dragged = (cursor: string, onMove: string, html = "Notes") => `<section style="width: 200px; overflow: hidden">
  <div id="handle" style="cursor: ${cursor}; width: 150px; height: 90px">${html}</div></section><p id="said" hidden>Dragged</p>
  <script>addEventListener("pointermove", (event) => { if (event.buttons) { ${onMove}; said.hidden = false } })</script>`;

forReview("only a drop reorders the list", "Tab", list(), /Dragging list item "Fern" .* no button or Tab stop/);
forReview("the items take focus, and no key moves them", "Tab", list("", 'tabindex="0"'), /no key on the controls/);
forReview(
  "only the pointer resizes a pane",
  "Tab",
  dragged("col-resize", "handle.style.width = event.x + 'px'"),
  /"Notes"/,
);
holds("a button moves the item", "Tab", list('<button onclick="down(this.parentNode)">Down</button>'));
holds(
  "Space picks the item up, and an arrow moves it",
  "Tab",
  list(
    "",
    `tabindex="0" onkeydown="if (event.key === ' ') this.up = !this.up; else if (this.up && event.key === 'ArrowDown') down(this)"`,
  ),
);
excepts("the item has a menu", "Tab", list('<button aria-haspopup="menu">More</button>'), "menu");
spares(
  "a drag only draws",
  "Tab",
  dragged(
    "move",
    "document.querySelector('canvas').getContext('2d').fillRect(0, 0, 9, 9)",
    '<canvas width="90" height="60"></canvas>',
  ),
  /Dragged/,
);
spares("a drag only slides what is grabbed", "Tab", dragged("grab", "handle.style.translate = '30px'"), /Dragged/);
spares(
  "a drop zone has a file button",
  "Tab",
  '<div ondragover="event.preventDefault()" ondrop="event.preventDefault()"><label>Photos <input type="file"></label></div>',
  /Photos/,
);

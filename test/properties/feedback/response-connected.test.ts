import { claimsAbout } from "../../support/claims.ts";
import { prose, repeat } from "../../support/page-parts.ts";

const { forReview, holds, spares } = claimsAbout("response-connected");

const links = repeat(9, (number) => `<a href="/${number}">Page ${number}</a> `);
const button = (attributes = "") =>
  `<button aria-expanded="false" onclick="this.ariaExpanded = true; panel.hidden = false" ${attributes}>Filters</button>`;
const panel = `<div id="panel" hidden><input id="price" aria-label="Price"></div>`;

forReview(
  "the revealed field is far ahead",
  "Tab Enter",
  button() + links + panel,
  /text field "Price" 9 stops after it/,
);

forReview("the revealed field is before its button", "Tab Enter", panel + button() + links, /"Price" before it/);

holds("the revealed field is next", "Tab Enter", button() + panel + links);

holds(
  "a portal leads the next Tab into itself",
  "Tab Enter",
  button(`onkeydown="if (event.key === 'Tab') { event.preventDefault(); price.focus(); }"`) + links + panel,
);

const story = (number: number) => `<li><a href="/story/${number}">Story ${number}</a></li>`;
const feed = (script: string, between = "") =>
  `<ul id="list">${story(1)}</ul>${between}<button id="more">More</button><script>more.onclick = () => { ${script} };</script>`;
const appends = `list.insertAdjacentHTML("beforeend", '${story(2)}');`;

forReview("more items come above the button", "Tab Tab Enter", feed(appends), /link "Story 2" before it/);

forReview(
  "the list is rendered again with more items",
  "Tab Tab Enter",
  feed(`list.outerHTML = '<ul>${repeat(4, story)}</ul>';`),
  /link "Story 2" before it/,
);

forReview(
  "a form's next step comes above its Next button",
  "Tab Tab Enter",
  `${prose}<p id="one"><input aria-label="Name"></p><p id="two" hidden><input aria-label="Street"></p>
  <button onclick="one.hidden = true; two.hidden = false">Next</button>`,
  /text field "Street" before it/,
);

spares(
  "focus goes to the first new item",
  "Tab Tab Enter",
  feed(`${appends} list.lastChild.firstChild.focus();`),
  /Story 2/,
);

spares("a pager swaps the items above it", "Tab Tab Enter", feed(`list.innerHTML = '${story(2)}';`), /Story 2/);

spares("an item joins a list far from the button", "Shift+Tab Enter", feed(appends, links), /Story 2/);

forReview(
  "the next Tab goes past a popup at the end of the page",
  "Tab Enter",
  `${button()}${repeat(4, (number) => `<a href="/${number}">Page ${number}</a> `)}
  <div id="panel" hidden style="position: absolute; top: 30px; background: white"><input aria-label="Price"></div>`,
  /"Price" 4 stops after it/,
);

import { claimsAbout } from "../../support/claims.ts";
import { repeat } from "../../support/page-parts.ts";

const { forReview, holds } = claimsAbout("response-connected");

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

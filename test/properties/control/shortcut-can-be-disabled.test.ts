import { claimsAbout } from "../../support/claims.ts";
import { carousel } from "../../support/page-parts.ts";

const { forReview, holds, spares } = claimsAbout("shortcut-can-be-disabled");

const page = (action: string, more = "") => `
  <button>Inbox</button><input id="query" aria-label="Search"><p id="out" role="status"></p>${more}
  <script>onkeydown = (event) => { if (event.key === "s") { event.preventDefault(); ${action} } };</script>`;

forReview("a letter moves focus", "Tab s", page("query.focus()"), /"s" alone does something/);

forReview("a letter runs a command", "Tab s", page("out.textContent = 'Starred'"), /"s" alone/);

holds("a carousel's turning is no effect of a letter", "Tab s", page("", carousel));

holds(
  "the page offers to turn its shortcuts off",
  "Tab s",
  page("if (on.checked) query.focus()", `<label><input type="checkbox" id="on" checked> Keyboard shortcuts</label>`),
);

spares(
  "type-ahead works only in its widget",
  "Tab s",
  `<ul role="listbox" aria-label="Size" onkeydown="event.key === 's' && this.lastElementChild.focus()">
    <li role="option" tabindex="0">Large</li><li role="option" tabindex="-1">Small</li>
  </ul>`,
  /Small, option/,
);

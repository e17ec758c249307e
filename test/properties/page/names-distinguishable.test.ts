import { claimsAbout } from "../../support/claims.ts";
import { repeat } from "../../support/page-parts.ts";

const { forReview, holds, spares } = claimsAbout("names-distinguishable");

const link = (number: number, attributes = "") => `<a href="/${number}" ${attributes}>Read more</a>`;

forReview("like links stand side by side", "Tab", `<div>${repeat(2, link)}</div>`, /2 links named "Read more"/);

forReview(
  "cards have titles that are no headings",
  "Tab",
  repeat(3, (number) => `<div><b>Plant ${number}</b>${link(number)}</div>`),
  /3 links/,
);

holds(
  "a row, a list item, a heading or a description tells each apart",
  "Tab",
  `<table>${repeat(2, (number) => `<tr><td>Plant ${number}<td>${link(number)}`)}</table>
  <ul>${repeat(2, (number) => `<li>Pot ${number} ${link(number + 2)}`)}</ul>
  ${repeat(2, (number) => `<h2>Tool ${number}</h2>${link(number + 4)}`)}
  ${repeat(2, (number) => link(number + 6, `aria-description="Seed ${number}"`))}`,
);

spares("links to one place need not differ", "Tab Tab", link(1) + link(1), /Read more, link/);

import { claimsAbout } from "../../support/claims.ts";
import { prose, repeat } from "../../support/page-parts.ts";

const { forReview, holds } = claimsAbout("heading-density");

forReview(
  "every line is a heading",
  "Tab",
  repeat(12, (number) => `<h2>Plant ${number}</h2>`),
  /12 of the page's 12 blocks/,
);

forReview(
  "the name and price of each card are headings",
  "Tab",
  repeat(6, (number) => `<div role="heading" aria-level="2">Plant ${number}</div><h3>£${number}</h3><p>In stock</p>`),
  /12 of the page's 18 blocks/,
);

holds(
  "each heading has a section under it",
  "Tab",
  repeat(12, (number) => `<h2>Plant ${number}</h2>${prose}${prose}`),
);

import { claimsAbout } from "../../support/claims.ts";
import { inShadow } from "../../support/page-parts.ts";

const { forReview, holds } = claimsAbout("heading-order");

forReview("an h3 follows the h1", "Tab", "<h1>Plants</h1><h3>Ferns</h3>", /Heading "Ferns" has level 3/);

forReview(
  "the level between is hidden",
  "Tab",
  `<h1>Plants</h1><h2 hidden>Green</h2>${inShadow("open", `<div role="heading" aria-level="3">Ferns</div>`)}`,
  /follows heading "Plants" of level 1/,
);

holds(
  "levels go down by one and up by any number",
  "Tab",
  "<h1>Plants</h1><h2>Green</h2><h3>Ferns</h3><h1>Tools</h1>",
  /Tools/,
);

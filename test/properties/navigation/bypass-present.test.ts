import { claimsAbout } from "../../support/claims.ts";
import { inShadow, prose, repeat } from "../../support/page-parts.ts";

const { violated, forReview, holds, spares } = claimsAbout("bypass-present");

const links = `<nav>${repeat(14, (number) => `<a href="/${number}">Page ${number}</a> `)}</nav>`;

forReview(
  "a long navigation comes before the main landmark",
  "Tab",
  `${links}<main>${prose}</main>`,
  /14 Tab stops come before/,
);

forReview(
  "a long navigation in a shadow root comes before a heading",
  "Tab",
  `${inShadow("open", links)}<h1>Ferns</h1>${prose}`,
  /no skip link to/,
);

violated("nothing marks where the content begins", "Tab", links + prose, /no skip link, main landmark or heading/);

holds("a skip link comes first", "Tab", `<a href="#content">Hopp</a>${links}<main id="content">${prose}</main>`);

spares(
  "a short navigation needs no bypass",
  "Tab",
  `<nav><a href="/">Home</a></nav><main>${prose}</main>`,
  /Home, link/,
);

import { claimsAbout } from "../../support/claims.ts";
import { picture } from "../../support/page-parts.ts";

const { forReview, holds, spares } = claimsAbout("no-redundant-link");

const pictureLink = (attributes: string) => `<a ${attributes}>${picture('alt="A green plant"')}</a>`;
const textLink = `<a href="/fern">Fern</a>`;

forReview(
  "a picture and its caption are two links",
  "Tab",
  pictureLink('href="/fern"') + textLink,
  /adjacent Tab stops/,
);

forReview(
  "an icon link follows a heading's link",
  "Tab",
  `<h2>${textLink}</h2><a href="fern" aria-label="Open"><svg width="16" height="16"></svg></a>`,
  /Link "Fern" and link "Open"/,
);

holds("the links go to different places", "Tab", pictureLink('href="/fern.jpg"') + textLink);

spares("the picture link is no Tab stop", "Tab", pictureLink('href="/fern" tabindex="-1"') + textLink, /Fern, link/);

import { claimsAbout } from "../../support/claims.ts";
import { app } from "./app.ts";

const { forReview, holds } = claimsAbout("back-restores-position");

const entersDetail = `if (view === "detail") outlet.firstChild.focus();`;

forReview(
  "the next Tab starts at the top of the list",
  "Tab ×5 Enter Back",
  app(entersDetail),
  /After link "More on ferns" and Back/,
);

forReview(
  "the app starts the page again after the user has looked around",
  "Tab ×5 Enter Shift+Tab Back",
  app(
    `${entersDetail} else { document.body.tabIndex = -1; document.body.focus(); document.body.removeAttribute("tabindex"); }`,
  ),
  /started from the top/,
);

holds("focus returns to the link", "Tab ×5 Enter Back", app(`${entersDetail} else more.focus();`));

import { claimsAbout } from "../../support/claims.ts";
import { inShadow, prose } from "../../support/page-parts.ts";

const { forReview, holds, spares } = claimsAbout("has-orientation-anchor");

forReview("the page is only paragraphs", "Tab", prose, /no heading and no landmark/);

forReview(
  "its only heading is hidden, and its section has no name",
  "Tab",
  `<h1 aria-hidden="true">Ferns</h1><section>${prose}</section>`,
  /no heading/,
);

holds("the heading is in a closed shadow root", "Tab", inShadow("closed", "<h1>Ferns</h1>") + prose);

spares("an app shell is still loading", "Tab", "<p>Loading…</p><button>Cancel</button>", /Cancel, button/);

holds(
  "a page behind a modal is judged once that has gone",
  "Enter",
  `<main>${prose}</main><dialog id="box" aria-label="Cookies"><button onclick="box.close()">Accept</button></dialog><script>box.showModal();</script>`,
);

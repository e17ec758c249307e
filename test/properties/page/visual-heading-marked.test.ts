import { claimsAbout } from "../../support/claims.ts";
import { prose } from "../../support/page-parts.ts";

const { forReview, spares } = claimsAbout("visual-heading-marked");

forReview(
  "a large div stands over a paragraph",
  "Tab",
  `<div style="font-size:28px">Delivery</div>${prose}`,
  /"Delivery" is set like a heading/,
);

forReview(
  "a paragraph holds only larger bold text",
  "Tab",
  `<p><b style="font-size:20px">Returns</b></p>${prose}`,
  /"Returns"/,
);

spares(
  "real headings, prices and a form's legend are what they look like",
  "Tab",
  `<h2>Delivery</h2>${prose}<div style="font-size:28px">£12</div>${prose}
  <fieldset><legend style="font-size:28px">Address</legend>${prose}<button>Save</button></fieldset>`,
  /Save, button/,
);

import { claimsAbout } from "../../support/claims.ts";
import { inShadow } from "../../support/page-parts.ts";

const { violated, holds } = claimsAbout("value-matches-native");

violated(
  "aria-valuenow is left behind by an arrow",
  "Tab ArrowRight",
  `<input type="range" value="3" aria-valuenow="3" aria-label="Volume">`,
  /aria-valuenow="3" while its native state is "4"/,
);

violated(
  "a number field in a shadow root begins with another value",
  "Tab",
  inShadow("open", `<input type="number" value="2" aria-valuenow="0" aria-label="Guests">`),
  /aria-valuenow="0"/,
);

holds(
  "the values are compared as numbers",
  "Tab ArrowRight",
  `<input type="range" value="3" aria-valuenow="3.0" aria-label="Volume" oninput="this.ariaValueNow = this.valueAsNumber.toFixed(1)">`,
);

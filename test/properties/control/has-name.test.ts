import { claimsAbout } from "../../support/claims.ts";
import { inFrame, inShadow, picture, VISUALLY_HIDDEN } from "../../support/page-parts.ts";

const { violated, holds } = claimsAbout("has-name");

violated("an icon button has no name", "Tab", `<button><svg width="16" height="16"></svg></button>`, /unnamed button/);

violated(
  "a field inside a closed shadow root has no name once its disclosure is open",
  "Tab Enter",
  `<details><summary>Filters</summary>${inShadow("closed", "<input>")}</details>`,
  /unnamed text field/,
);

violated("a picture in a frame has no alt text", "Tab", inFrame(`<p>Ferns</p>${picture("")}`), /unnamed image/);

holds(
  "decorative pictures need no name",
  "Tab",
  `${picture('alt=""')}${picture('role="presentation"')}<svg role="img" aria-hidden="true"></svg><button>Save</button>`,
);

holds(
  "a focus guard that passes focus on needs no name",
  "Tab",
  `<button style="${VISUALLY_HIDDEN}" onfocus="save.focus()"></button><button id="save">Save</button>`,
);

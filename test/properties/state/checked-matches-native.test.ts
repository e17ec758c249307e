import { claimsAbout } from "../../support/claims.ts";

const { violated, holds, spares } = claimsAbout("checked-matches-native");

violated(
  "aria-checked is left behind when the box is ticked",
  "Tab Space",
  `<input type="checkbox" aria-checked="false" aria-label="Gift">`,
  /aria-checked="false" while its native state is "true"/,
);

violated(
  "a partly checked box says that it is not checked",
  "Tab",
  `<input type="checkbox" id="every" aria-checked="false" aria-label="All"><script>every.indeterminate = true;</script>`,
  /native state is "mixed"/,
);

holds(
  "a switch brings aria-checked up to date a moment later",
  "Tab Space",
  `<input type="checkbox" role="switch" aria-checked="false" aria-label="Wi-Fi" onchange="setTimeout(() => (this.ariaChecked = this.checked), 100)">`,
);

spares(
  "a box with no aria-checked has nothing to disagree with",
  "Tab Space",
  `<input type="checkbox" aria-label="Gift">`,
  /"checked"/,
);

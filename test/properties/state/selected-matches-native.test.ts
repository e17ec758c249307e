import { claimsAbout } from "../../support/claims.ts";

const { violated, holds } = claimsAbout("selected-matches-native");

const select = (small: boolean, onChange = "") => `
  <select aria-label="Size" onchange="${onChange}"><option aria-selected="${small}">Small</option><option>Large</option></select>`;

violated("the chosen option says that it is not", "Tab", select(false), /Option "Small" has aria-selected="false"/);

violated(
  "aria-selected stays on the option that was left",
  "Tab ArrowDown",
  select(true),
  /aria-selected="true" while/,
);

holds(
  "aria-selected follows the choice",
  "Tab ArrowDown",
  select(true, "for (const each of this.options) each.ariaSelected = each.selected"),
  /Large/,
);

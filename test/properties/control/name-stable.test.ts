import { claimsAbout } from "../../support/claims.ts";

const { violated, holds } = claimsAbout("name-stable");

violated(
  "a placeholder that is the only name is removed on focus",
  "Tab",
  `<input placeholder="City" onfocus="this.placeholder = ''">`,
  /text field "City" lost its name after Tab/i,
);

violated(
  "the element that labels a field is removed once it is filled",
  'Tab "Oslo"',
  `<span id="hint">City</span><input aria-labelledby="hint" oninput="document.getElementById('hint')?.remove()">`,
  /lost its name after type/,
);

holds(
  "a floating label only moves aside",
  'Tab "Oslo"',
  `<style>input:focus + label { font-size: 10px }</style><input id="city"><label for="city">City</label>`,
);

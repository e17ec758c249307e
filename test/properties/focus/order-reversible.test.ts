import { claimsAbout } from "../../support/claims.ts";

const { forReview, holds, spares } = claimsAbout("tab-order-reversible");

const KEYS = "Tab Tab Shift+Tab";

forReview(
  "a handler for Tab forgets Shift+Tab",
  KEYS,
  `<button onkeydown="if (event.key === 'Tab') { event.preventDefault(); pay.focus(); }">Buy</button>
  <button>Save</button><button id="pay">Pay</button>`,
  /Tab went from button "Buy" to button "Pay", but Shift\+Tab went to button "Save"/,
);

forReview(
  "Shift+Tab is taken for Tab",
  KEYS,
  `<button>Buy</button><input aria-label="Code" onkeydown="if (event.key === 'Tab') { event.preventDefault(); pay.focus(); }">
  <button id="pay">Pay</button>`,
  /Shift\+Tab went to button "Pay"/,
);

holds(
  "positive tabindex is undone in the same order",
  KEYS,
  `<button tabindex="2">Pay</button><button tabindex="1">Buy</button>`,
);

spares(
  "a composite is entered at its first item",
  KEYS,
  `<div role="toolbar" aria-label="Format"><button id="bold" tabindex="-1">Bold</button>
    <button onfocus="if (event.relatedTarget) bold.focus()">Italic</button></div><button>Save</button>`,
  /"Shift\+Tab".*Bold/,
);

spares(
  "a control is revealed on the way back",
  KEYS,
  `<button>Buy</button><button id="more" hidden>More</button><button onfocus="more.hidden = false">Pay</button>`,
  /"Shift\+Tab".*More/,
);

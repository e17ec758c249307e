import { claimsAbout } from "../../support/claims.ts";
import { clock } from "../../support/page-parts.ts";

const { forReview, holds } = claimsAbout("reserved-keys-free");

forReview(
  "the page cancels every key but Tab",
  "Tab F6",
  `<button onkeydown="event.key !== 'Tab' && event.preventDefault()">Save</button>`,
  /cancelled F6 on button "Save"/,
);

forReview(
  "a clock is not what the page does in the key's place",
  "Tab Shift+F10",
  `<button>Save</button>${clock()}<script>onkeydown = (event) => { if (event.key === "F10") event.preventDefault(); };</script>`,
  /cancelled Shift\+F10/,
);

holds(
  "F6 moves between the page's own panes",
  "Tab F6",
  `<button onkeydown="if (event.key === 'F6') { event.preventDefault(); notes.focus(); }">Save</button><button id="notes">Notes</button>`,
);

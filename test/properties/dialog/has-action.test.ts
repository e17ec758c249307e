import { claimsAbout } from "../../support/claims.ts";
import { modalPage, nativePage } from "./pages.ts";

const { violated, holds, excepts } = claimsAbout("dialog-has-action");

violated(
  "the only way to close it is a span",
  "Tab Enter",
  modalPage({ content: `<p>Your address was saved.</p><span>×</span>` }),
  /Dialog "Edit address" opened with no named control/,
);

violated(
  "a native dialog's only button is disabled",
  "Tab Enter",
  nativePage(`aria-label="Terms"`, "<p>Read these terms.</p><button disabled>Agree</button>"),
  /Dialog "Terms" opened with no named control/,
);

excepts(
  "a progress dialog closes itself",
  "Tab Enter",
  modalPage({ content: "<p>Saving your address</p>", onOpen: "box.focus(); setTimeout(hide, 5000);" }),
  "loading",
);

holds(
  "its controls are in a frame",
  "Tab Enter",
  modalPage({ content: `<iframe title="Payment" srcdoc="<button>Pay</button>"></iframe>` }),
);

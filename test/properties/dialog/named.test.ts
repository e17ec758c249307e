import { claimsAbout } from "../../support/claims.ts";
import { modalPage, nativePage, shadowPage } from "./pages.ts";

const { violated, holds } = claimsAbout("dialog-named");

violated(
  "a native dialog is not named by the heading inside it",
  "Tab Enter",
  nativePage("", "<h2>Edit address</h2><button>Done</button>"),
  /dialog that reads "Edit address.*has no name/,
);

violated(
  "aria-labelledby cannot reach out of a shadow root",
  "Tab Enter",
  shadowPage({ attributes: `role="dialog" aria-modal="true" aria-labelledby="edit"` }),
  /has no name/,
);

holds(
  "a title that is rendered a moment after the dialog names it",
  "Tab Enter",
  modalPage({
    attributes: `role="dialog" aria-labelledby="late"`,
    onOpen: `done.focus(); setTimeout(() => (box.firstChild.id = "late"), 150);`,
  }),
);

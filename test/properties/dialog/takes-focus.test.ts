import { claimsAbout } from "../../support/claims.ts";
import { BANNER_PAGE, COVER, galleryPage, modalPage, PANEL, ROLE, shadowPage } from "./pages.ts";

const { violated, holds, spares } = claimsAbout("dialog-takes-focus");

violated(
  "focus stays on the invoker, and Tab going on behind is the same fault",
  "Tab Enter Tab",
  shadowPage({ onOpen: "" }),
  /Dialog "Edit address" opened, and focus was left on button "Edit"/,
);

violated(
  "focus() is called while the opening transition still hides the dialog",
  "Tab Enter",
  modalPage({
    onOpen: `page.inert = true; box.animate({ visibility: ["hidden", "hidden"] }, 150); done.focus();`,
  }),
  /focus was left on the page body/,
);

holds(
  "focus arrives when the opening animation ends",
  "Tab Enter",
  modalPage({ onOpen: "box.animate({ opacity: [0, 1] }, 250).finished.then(() => done.focus());" }),
);

holds(
  "focus arrives once the page is idle",
  "Tab Enter",
  modalPage({ onOpen: "setTimeout(() => requestIdleCallback(() => done.focus()), 60);" }),
);

holds("the dialog itself takes focus", "Tab Enter", modalPage({ onOpen: "box.focus();" }));

holds(
  "a wrapper that holds only the dialog takes focus",
  "Tab Enter",
  modalPage({ onOpen: "box.parentNode.tabIndex = -1; box.parentNode.focus();" }),
);

spares("a banner that leaves the page in use need not take focus", "Tab", BANNER_PAGE, /dialog \\"Cookies/);

spares(
  "a calendar that calls itself modal leaves focus in its field",
  "Tab",
  `<label>Date <input onfocus="box.hidden = false"></label>
  <div id="box" ${ROLE} hidden style="${PANEL}"><button>Today</button></div>`,
  /"attribute":"open"/,
);

holds("a lightbox takes focus, round a stage that fills the viewport too", "Tab Enter Tab Enter", galleryPage());

violated(
  "a question that fills a full-screen dialog is a layer of its own",
  "Tab Enter Enter",
  modalPage({
    markup: `<div id="box" ${ROLE} style="${COVER}; background: white"><h2>Edit address</h2>
      <button onclick="ask.hidden = false">Discard</button>
      <div id="ask" hidden style="${COVER}; position: absolute">
        <div role="alertdialog" aria-label="Sure?" style="${PANEL}"><button>Yes</button></div></div></div>`,
  }),
  /Dialog "Sure\?" opened, and focus was left on button "Discard"/,
);

import { claimsAbout } from "../../support/claims.ts";
import { COVER, modalPage, nativePage, PANEL, ROLE, shadowPage } from "./pages.ts";

const { violated, holds, spares } = claimsAbout("dialog-contains-focus");

violated(
  "Shift+Tab leaves a dialog in a shadow root",
  "Tab Enter Shift+Tab",
  shadowPage(),
  /Shift\+Tab went to button "Other", behind dialog "Edit address"/,
);

violated(
  "Tab reaches a page that was hidden from screen readers and rendered again",
  "Tab Enter Tab",
  modalPage({
    onOpen: `done.focus(); foot.ariaHidden = "true"; foot.innerHTML = foot.innerHTML;`,
    more: `<footer id="foot"><a href="/help">Help</a></footer>`,
  }),
  /Tab went to link "Help", behind dialog/,
);

holds(
  "Tab from a native dialog goes to the browser's toolbar",
  "Tab Enter Tab Tab Escape",
  nativePage(`aria-label="Edit"`),
);

holds(
  "guards outside the dialog send focus back in",
  "Tab Enter Tab Shift+Tab Escape",
  modalPage({
    onOpen: `const guard = '<span tabindex="0" onfocus="setTimeout(() => done.focus())"></span>';
      for (const where of ["afterbegin", "beforeend"]) portal.insertAdjacentHTML(where, guard);
      done.focus();`,
  }),
);

holds(
  "Tab goes into a popup that the dialog renders elsewhere",
  "Tab Enter Enter Tab Escape",
  modalPage({
    content: `<button onclick="colours.hidden = false">Colour</button>`,
    more: `<div id="colours" hidden style="position: fixed; top: 10px; right: 10px; background: white"><button>Red</button></div>`,
  }),
);

violated(
  "each stop of a page that is hidden behind the dialog is the same fault",
  "Tab Enter Shift+Tab Shift+Tab",
  modalPage({ onOpen: "page.ariaHidden = true; done.focus();" }),
  /Shift\+Tab went to button "Other", behind dialog/,
);

spares(
  "Tab goes to the control that shows through a hole in the backdrop",
  "Tab Enter Shift+Tab",
  modalPage({
    markup: `<div style="${COVER}; clip-path: polygon(evenodd, 0 0, 100% 0, 100% 100%, 0 100%, 0 0, 70% 80%, 90% 80%, 90% 95%, 70% 95%, 70% 80%)"></div>
      <div ${ROLE} style="${PANEL}"><button id="done">Done</button></div>`,
    onOpen: "done.focus();",
    more: "<style>#other { position: fixed; left: 75%; top: 85% }</style>",
  }),
  /Edit address, dialog.*Other, button/s,
);

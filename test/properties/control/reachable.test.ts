import { claimsAbout } from "../../support/claims.ts";
import { picture } from "../../support/page-parts.ts";

const { violated, holds } = claimsAbout("control-reachable");

const page = (html: string) => `<main><p><button>First</button></p>${html}</main>`;

violated(
  "a custom button has no Tab stop",
  "Tab ×4",
  page(`<div role="button">Export</div>`),
  /never reached button "Export"/,
);

violated(
  "a placeholder link is not reached through another link to nowhere",
  "Tab ×5",
  page(`<a href="#">Edit</a> <a href="#" tabindex="-1">Archive</a>`),
  /never reached link "Archive"/,
);

violated(
  "a dialog's focus trap does not know of one of its controls",
  "Tab Enter Tab ×4",
  `<button onclick="box.showModal()">Edit</button>
  <dialog id="box" aria-label="Address">
    <button id="save">Save</button><input type="checkbox" aria-label="Default"><button id="cancel">Cancel</button>
  </dialog>
  <script>
    box.onkeydown = (event) => {
      if (event.key !== "Tab") return;
      event.preventDefault();
      (event.target === save ? cancel : save).focus();
    };
  </script>`,
  /of the dialog and never reached checkbox "Default"/,
);

holds(
  "the items of a roving composite and of a radio group share one stop",
  "Tab ×6",
  page(`<div role="toolbar" aria-label="Format"><button>Bold</button><button tabindex="-1">Italic</button></div>
    <input type="radio" name="size" aria-label="Small" checked><input type="radio" name="size" aria-label="Large">`),
);

holds(
  "disabled controls need no stop",
  "Tab ×4",
  page(`<button disabled>Send</button><div role="button" aria-disabled="true">Export</div>`),
);

holds(
  "a combobox's toggle, a spin button's steppers and a field's clear button do what a key does",
  "Tab ×7",
  page(`<div><input role="combobox" aria-expanded="false" aria-label="City"><button tabindex="-1">Open</button></div>
    <div><input type="number" aria-label="Guests"><span><span role="button">More</span><span role="button">Fewer</span></span></div>
    <div><input aria-label="Search"><button tabindex="-1">Clear</button></div>`),
);

holds(
  "a twin of a reachable link needs no stop",
  "Tab ×5",
  page(`<a href="/fern" tabindex="-1">${picture('alt="A green plant"')}</a><a href="/fern">Fern</a>`),
);

holds(
  "the arrows that scroll a tab list need no stop",
  "Tab ×5",
  page(`<div><div role="tablist" aria-label="Plants"><button role="tab" aria-selected="true">Ferns</button></div>
    <button tabindex="-1">Scroll on</button></div>`),
);

holds(
  "an arrow beside a section's header doubles it",
  "Tab ×5",
  page(`<div><button aria-expanded="false">FERNS and their care</button>
    <button aria-expanded="false" tabindex="-1" aria-label="&#8203;ferns">v</button></div>`),
);

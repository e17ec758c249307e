import { claimsAbout } from "../../support/claims.ts";
import { picture, VISUALLY_HIDDEN } from "../../support/page-parts.ts";

const { violated, forReview, holds } = claimsAbout("control-reachable");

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
  /Bold/,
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
  /Clear/,
);

holds(
  "a twin of a reachable link needs no stop",
  "Tab ×5",
  page(`<a href="/fern" tabindex="-1">${picture('alt="A green plant"')}</a><a href="/fern">Fern</a>`),
  /green plant/,
);

holds(
  "the arrows that scroll a tab list need no stop",
  "Tab ×5",
  page(`<div><div role="tablist" aria-label="Plants"><button role="tab" aria-selected="true">Ferns</button></div>
    <button tabindex="-1">Scroll on</button></div>`),
  /Scroll on/,
);

holds(
  "an arrow beside a section's header doubles it",
  "Tab ×5",
  page(`<div><button aria-expanded="false">FERNS and their care</button>
    <button aria-expanded="false" tabindex="-1" aria-label="&#8203;ferns">v</button></div>`),
  /ferns/,
);

holds(
  "a dialog's unseen focus guards have a role and a name",
  "Tab Enter Tab Tab Tab",
  `<button onclick="box.hidden = false; yes.focus()">Open</button>
  <div id="box" role="dialog" aria-modal="true" aria-label="Sure?" hidden>
    <span role="link" tabindex="0" style="${VISUALLY_HIDDEN}" onfocus="no.focus()">Start of dialog</span>
    <button id="yes">Yes</button><button id="no">No</button>
    <span role="link" tabindex="0" style="${VISUALLY_HIDDEN}" onfocus="yes.focus()">End of dialog</span>
  </div>`,
  /"No"/,
);

holds(
  "the boxes of a one-time code share a Tab stop",
  "Tab Tab Tab Tab",
  page(`<p><input aria-label="Digit 1 of 2"><input aria-label="Digit 2 of 2" tabindex="-1"></p>`),
  /Digit 2/,
);

holds(
  "a read-only field outside the Tab order only carries a value",
  "Tab Tab Tab",
  `<button>Save</button><label>Total <input readonly tabindex="-1" value="40"></label>`,
);

forReview(
  "an editor's toolbar may have a shortcut of its own",
  "Tab Tab Tab",
  `<button>Send</button><div role="application" aria-label="Editor">
    <div role="toolbar" aria-label="Format"><button tabindex="-1">Bold</button></div>
    <div contenteditable role="textbox" aria-label="Text">Hello</div></div>`,
  /never reached toolbar "Format"/,
);

holds(
  "a toggle opens the same list as the field beside it, and a wrapper takes focus for its button",
  "Tab ×4",
  `<input role="combobox" aria-label="Town" aria-expanded="false" aria-controls="towns">
  <button tabindex="-1" aria-expanded="false" aria-controls="towns">Show</button>
  <ul id="towns" role="listbox" aria-label="Towns" hidden></ul>
  <p tabindex="0" style="cursor: pointer" onclick="this.title = 2"><button tabindex="-1">Next</button></p>`,
  /Show/,
);

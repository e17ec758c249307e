import { claimsAbout } from "../../support/claims.ts";
import { picture, VISUALLY_HIDDEN } from "../../support/page-parts.ts";

const { violated, forReview, holds, excepts } = claimsAbout("control-reachable");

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

excepts(
  "a combobox's toggle, a spin button's steppers and a field's clear button do what a key does",
  "Tab ×7",
  page(`<div><input role="combobox" aria-expanded="false" aria-label="City"><button tabindex="-1">Open</button></div>
    <div><input type="number" aria-label="Guests"><span><span role="button">More</span><span role="button">Fewer</span></span></div>
    <div><input aria-label="Search"><button tabindex="-1">Clear</button></div>`),
  "widgetButton",
);

holds(
  "a twin of a reachable link needs no stop",
  "Tab ×5",
  page(`<a href="/fern" tabindex="-1">${picture('alt="A green plant"')}</a><a href="/fern">Fern</a>`),
  /green plant/,
);

excepts(
  "a combobox shows its value as an option in no list",
  "Tab ×5",
  page(
    `<div><span role="option" aria-selected="true">Oslo</span><input role="combobox" aria-expanded="false" aria-label="City"></div>`,
  ),
  "widgetButton",
);

excepts(
  "the arrows that scroll a tab list need no stop",
  "Tab ×5",
  page(`<div><div role="tablist" aria-label="Plants"><button role="tab" aria-selected="true">Ferns</button></div>
    <button tabindex="-1">Scroll on</button></div>`),
  "widgetButton",
);

holds(
  "an arrow beside a section's header doubles it",
  "Tab ×5",
  page(`<div onclick="care.hidden = !care.hidden"><button>FERNS and their care</button>
    <button tabindex="-1" aria-label="&#8203;ferns">v</button></div><p id="care" hidden>Water weekly</p>`),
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

excepts(
  "the boxes of a one-time code share a Tab stop",
  "Tab Tab Tab Tab",
  page(`<p><input aria-label="Digit 1 of 2"><input aria-label="Digit 2 of 2" tabindex="-1"></p>`),
  "codeBox",
);

excepts(
  "a read-only field outside the Tab order only carries a value",
  "Tab Tab Tab",
  `<button>Save</button><label>Total <input readonly tabindex="-1" value="40"></label>`,
  "readOnlyValue",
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

const exporting = (format: string) => `onclick="${format}.textContent = 'Saved as ${format}'"`;
const outputs = `<p id="csv" role="status"></p><p id="pdf" role="status"></p>`;

violated(
  "a link with the same name goes somewhere else",
  "Tab ×5",
  page(`<a href="/help/export">Export</a><div role="button" ${exporting("csv")}>Export</div>${outputs}`),
  /never reached button "Export"/,
);

violated(
  "a button with the same name does something else",
  "Tab ×5",
  page(
    `<p><button ${exporting("pdf")}>Export</button></p><div role="button" ${exporting("csv")}>Export</div>${outputs}`,
  ),
  /never reached button "Export"/,
);

holds(
  "a button with the same name opens the same dialog",
  "Tab ×5",
  page(`<p><button onclick="box.showModal()">Export as a file</button>
    <span role="button" onclick="box.showModal()">Export</span></p>
    <dialog id="box" aria-label="Format"><button>CSV</button></dialog>`),
  /"Export"/,
);

forReview(
  "clicks cannot tell whether a button with the same name does the same",
  "Tab ×5",
  page(`<p><button>Export</button></p><div role="button">Export</div>`),
  /never reached button "Export"/,
);

violated(
  "a field in the same section is no reason for a button to have no stop",
  "Tab ×5",
  page(`<div><h2>Orders</h2><input aria-label="Filter"><div role="button">Export</div></div>`),
  /never reached button "Export"/,
);

const chips = (keys: string, stop = 0) =>
  page(`<div id="chips">${["Ferns", "Moss"].map((name, i) => `<button tabindex="${i === stop ? 0 : -1}">${name}</button>`).join("")}</div>
    <script>chips.onkeydown = ({ key, target }) => ({ ${keys} })[key]?.focus();</script>`);

holds("arrows move along a row with no role", "Tab ×5", chips("ArrowRight: target.nextSibling"), /Moss/);

holds("arrows move up a column with no role", "Tab ×5", chips("ArrowUp: target.previousSibling", 1), /Ferns/);

violated("no arrow leaves the one Tab stop of a row", "Tab ×5", chips(""), /never reached button "Moss"/);

const strip = (script: string) =>
  page(`<div><div id="strip" style="width: 90px; overflow: hidden; white-space: nowrap">
    <a href="/fern">A fern in shade</a> <a href="/moss">Moss on a wall</a></div>
    <button tabindex="-1" onclick="${script}">More</button></div>`);

forReview("a button only scrolls a strip of links", "Tab ×6", strip("strip.scrollLeft += 60"), /button "More"/);

violated("a button beside a strip adds to it", "Tab ×6", strip("strip.append('Ivy on a fence')"), /button "More"/);

const inbox = (control: string) =>
  page(`<table><tr><th>Subject<tr><td tabindex="0">Monday ${control}<tr><td>Tuesday ${control}</table>`);

forReview(
  "a row takes focus in place of its link",
  "Tab ×4",
  inbox('<a href="/order" tabindex="-1">Order</a>'),
  /never reached link "Order"/,
);
violated(
  "a row that takes focus does not stand for its button",
  "Tab ×4",
  inbox('<button tabindex="-1">Flag</button>'),
  /never reached button "Flag"/,
);

import { claimsAbout } from "../../support/claims.ts";

const { violated, holds, excepts, spares } = claimsAbout("escape-closes-one-layer");

const inDialog = (html: string) =>
  `<button onclick="box.showModal()">Edit</button><dialog id="box" aria-label="Plant" style="height: 200px">${html}</dialog>`;

const menu = (onEscape: string) => `
  <button id="sizes" aria-haspopup="menu" aria-expanded="false"
    onclick="items.hidden = false; this.ariaExpanded = true; items.firstChild.focus()">Size</button>
  <div id="items" role="menu" aria-label="Sizes" hidden style="position: absolute; background: white"
    onkeydown="if (event.key === 'Escape') { this.hidden = true; sizes.ariaExpanded = false; sizes.focus(); ${onEscape} }"
    ><button role="menuitem" tabindex="-1">Small</button></div><p>Pots are sold apart.</p>`;

violated(
  "a native dialog also takes the Escape of its menu",
  "Tab Enter Enter Escape",
  inDialog(menu("")),
  /Escape in menu "Sizes" of button "Size" also closed dialog "Plant"/,
);
violated(
  "one listener closes a question and the dialog that asked it",
  "Tab Enter Enter Escape",
  `${inDialog('<button onclick="ask.showModal()">Reset</button>')}
  <dialog id="ask" aria-label="Really?" onkeydown="if (event.key === 'Escape') { this.close(); box.close() }"><button>Yes</button></dialog>`,
  /dialog "Really\?" of button "Reset"/,
);
holds("the menu uses up the key", "Tab Enter Enter Escape", inDialog(menu("event.preventDefault()")));
spares(
  "a tooltip goes with its dialog",
  "Tab Enter Tab Escape",
  inDialog(`<button>Save</button><button aria-describedby="tip" onfocus="tip.hidden = false">Help</button>
    <div id="tip" role="tooltip" hidden style="position: absolute">Shows the guide</div>`),
  /Shows the guide/,
);
spares(
  "a submenu closes its whole menu",
  "Tab Enter Enter Escape",
  `<button id="file" aria-haspopup="menu" onclick="outer.hidden = false; outer.firstChild.focus()">File</button>
  <div id="outer" role="menu" aria-label="File" hidden style="position: absolute"
    onkeydown="if (event.key === 'Escape') { outer.hidden = inner.hidden = true; file.focus() }"
    ><button role="menuitem" aria-haspopup="menu" onclick="inner.hidden = false; inner.firstChild.focus()">Export</button>
    <div id="inner" role="menu" aria-label="Formats" hidden style="position: absolute; left: 80px"><button role="menuitem">Text</button></div></div>`,
  /"menu \\"Formats\\"","attribute":"open","from":"true"/,
);
excepts(
  "a command palette closes with its results",
  'Tab Enter "a" Escape',
  inDialog(`<input role="combobox" aria-label="Command" aria-expanded="false" aria-controls="found"
      oninput="found.hidden = false; this.ariaExpanded = true">
    <div id="found" role="listbox" aria-label="Commands" hidden style="position: absolute"><div role="option">Add</div></div>`),
  "palette",
);

holds(
  "the list is put beside the dialog's cover, inside the element that has the role",
  "Tab Enter Enter Escape",
  `<h1>Team</h1><button id="edit" onclick="box.hidden = false; owner.focus()">Edit</button>
  <div id="box" role="dialog" aria-modal="true" aria-label="Edit" hidden>
    <div style="position: fixed; inset: 0; padding: 200px; background: #0006">
      <button id="owner" aria-haspopup="listbox" onclick="list.hidden = false; list.focus()">Owner</button></div>
    <div id="list" role="listbox" aria-label="Owner" tabindex="-1" hidden style="position: fixed; top: 230px; left: 200px; background: white"
      onkeydown="if (event.key === 'Escape') { list.hidden = true; owner.focus(); }"><div role="option">Ada</div></div></div>`,
);

const dialogInFlow = (onEscape: string) =>
  inDialog(`<button id="filter" aria-haspopup="dialog" onclick="types.hidden = false; date.focus()">Filter</button>
  <div id="types" role="dialog" aria-label="Types" hidden
    onkeydown="if (event.key === 'Escape') { this.hidden = true; filter.focus(); ${onEscape} }"
    ><label><input id="date" type="checkbox">Date</label></div>`);

violated("the inner dialog lies in the flow", "Tab Enter Enter Escape", dialogInFlow(""), /dialog "Types"/);
holds("a dialog in the flow uses up the key", "Tab Enter Enter Escape", dialogInFlow("event.preventDefault()"));

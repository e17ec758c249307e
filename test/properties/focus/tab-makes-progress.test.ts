import { claimsAbout } from "../../support/claims.ts";
import { renderedOnEachKey, repeat } from "../../support/page-parts.ts";
import { modalPage } from "../dialog/pages.ts";
import { menuPage } from "../popup/pages.ts";

const { violated, holds, excepts } = claimsAbout("tab-makes-progress");

const between = (middle: string) => `<button>Back</button>${middle}<button id="pay">Pay</button>`;
const KEYS = "Tab Tab Tab";

violated(
  "a field cancels Tab, though not Shift+Tab",
  KEYS,
  between(`<input aria-label="Code" onkeydown="return event.key !== 'Tab' || event.shiftKey">`),
  /Tab on text field "Code" ended where it began, also after Escape/,
);

violated(
  "the next control bounces focus back a moment later",
  KEYS,
  between(`<button id="agree">Agree</button><button onfocus="setTimeout(() => agree.focus(), 20)">Next</button>`),
  /Tab on button "Agree" ended where it began/,
);

violated(
  "the page cancels every key before anything has focus",
  "Tab",
  between(`<script>onkeydown = () => false</script>`),
  /Tab on the page ended where it began, also after Escape/,
);

holds(
  "the page takes the first Tab to a control of its own choice",
  "Tab",
  between(`<script>onkeydown = () => { pay.focus(); return false; }</script>`),
);

holds(
  "a modal has only one stop",
  "Tab Enter Tab",
  modalPage({ more: `<script>portal.onkeydown = ({ key }) => key !== "Tab";</script>` }),
);

holds(
  "a menu holds Tab, and Escape leaves it",
  "Tab Enter Tab Escape",
  menuPage({ more: `<script>portal.onkeydown = ({ key }) => key !== "Tab";</script>` }),
);

holds("a native date field has segments", `${KEYS} Tab`, between(`<input type="date" aria-label="Birthday">`));

holds(
  "a masked date field moves its selection from segment to segment",
  `${KEYS} Tab Tab`,
  between(`<input id="date" aria-label="Birthday" value="01/02/03" onfocus="this.setSelectionRange(0, 2)">
    <script>
      date.onkeydown = ({ key }) => {
        if (key !== "Tab" || date.selectionEnd === 8) return;
        date.setSelectionRange(date.selectionStart + 3, date.selectionEnd + 3);
        return false;
      };
    </script>`),
  /Birthday/,
);

holds(
  "Tab closes a popup, and leaves the next time",
  "Tab Tab Tab",
  `<input aria-label="Fruit" onfocus="list.hidden = false" onkeydown="if (!list.hidden) { list.hidden = true; return false; }">
  <ul id="list" role="listbox" aria-label="Fruits" hidden style="position: absolute"><li role="option">Apple</li></ul><button>Pay</button>`,
  /Fruit/,
);

holds(
  "an editor gives Tab back after Escape",
  `${KEYS} Escape Tab`,
  between(`<textarea aria-label="Source"
    onkeydown="const isFree = this.last === 'Escape'; this.last = event.key; return isFree || event.key !== 'Tab'"></textarea>`),
  /Source/,
);

holds(
  "a toast holds Tab until Escape dismisses it",
  "Tab Tab Tab",
  `<button id="save">Save</button><ul><li tabindex="0"
    onkeydown="event.preventDefault(); if (event.key === 'Escape') { this.remove(); save.focus(); }">Saved</li></ul>`,
  /list item/,
);

const completingField = (onTab: string) => `<button onclick="box.showModal()">New</button>
  <dialog id="box" aria-label="Label">
    <input aria-label="Name" aria-autocomplete="inline" onkeydown="if (event.key === 'Tab') { ${onTab} }">
    <button onclick="box.close()">Close</button></dialog>`;

excepts(
  "Tab accepts a completion in a dialog's field, and the next one moves on",
  "Tab Enter a Tab",
  completingField("if (value === 'a') { event.preventDefault(); value = 'alpine'; }"),
  "completes",
);

violated(
  "a dialog's field keeps Tab after the completion too",
  "Tab Enter a Tab Tab",
  completingField("event.preventDefault(); value = 'alpine';"),
  /Tab on text field "Name" ended where it began/,
);

const editorInDialog = (editor: string, onTab: string) => `<button onclick="box.showModal()">Reply</button>
  <dialog id="box" aria-label="Reply">${editor}<button onclick="box.close()">Close</button></dialog>
  <script>let isOffered = true; text.onkeydown = (event) => { if (event.key === "Tab") { ${onTab} } };</script>`;

for (const [kind, editor, content] of [
  ["text area", `<textarea id="text" aria-label="Text">Kind</textarea>`, "text.value"],
  ["rich editor", `<div id="text" contenteditable role="textbox" aria-label="Text">Kind</div>`, "text.textContent"],
] as const) {
  const complete = `if (isOffered) { event.preventDefault(); isOffered = false; ${content} += " regards"; }`;
  const STUCK = /Tab on text field "Text" ended where it began/;

  excepts(
    `Tab accepts a completion in a dialog's ${kind}`,
    "Tab Enter Tab",
    editorInDialog(editor, complete),
    "completes",
  );

  violated(
    `a dialog's ${kind} keeps Tab after the completion too`,
    "Tab Enter Tab Tab",
    editorInDialog(editor, `event.preventDefault(); ${complete}`),
    STUCK,
  );

  violated(
    `a dialog's ${kind} indents, and Escape closes the dialog`,
    "Tab Enter Tab",
    editorInDialog(editor, `event.preventDefault(); ${content} += "  ";`),
    STUCK,
  );
}

violated(
  "a field cancels Tab on a page that is rendered again after each key",
  KEYS,
  renderedOnEachKey(between(`<input aria-label="Code" onkeydown="return event.key !== 'Tab' || event.shiftKey">`)),
  /Tab on text field "Code" ended where it began, also after Escape.*renders it again/,
);

holds(
  "like rows are rendered again after each key",
  `${KEYS} Tab Tab`,
  renderedOnEachKey(between(`<ul>${repeat(3, () => "<li><button>Edit</button></li>")}</ul>`)),
  /Edit/,
);

holds(
  "Tab brings the next row of a virtual list to the place of the last",
  `${KEYS} Tab`,
  between(`<ul id="rows"><li><button>Edit</button> Row 0</li></ul><script>let at = 0;
    rows.onkeydown = ({ key }) => {
      if (key !== "Tab") return;
      rows.innerHTML = "<li><button>Edit</button> Row " + ++at + "</li>";
      rows.querySelector("button").focus();
      return false;
    };</script>`),
  /Edit/,
);

holds(
  "Tab takes an editor to the next of some empty cells",
  `${KEYS} Tab`,
  between(`<div id="cells"><p><input aria-label="Value"></p></div><script>let at = 0;
    cells.onkeydown = ({ key }) => {
      if (key !== "Tab") return;
      cells.innerHTML = '<p style="height: 20px"></p>'.repeat(++at) + '<p><input aria-label="Value"></p>';
      cells.querySelector("input").focus();
      return false;
    };</script>`),
  /Value/,
);

violated(
  "a stop that goes with its dialog is not said to be rendered again",
  "Tab Enter Tab",
  `<button onclick="box.showModal()">Edit</button>
  <dialog id="box" aria-label="Note" onclose="this.replaceChildren()" oncancel="this.replaceChildren()">
    <textarea aria-label="Text" onkeydown="return event.key !== 'Tab'"></textarea><button>Save</button></dialog>`,
  /ended where it began, instead of moving to the next control\.$/,
);

const onTab = (
  script: string,
  blocks = Infinity,
) => `<main><button id="one">Heading block</button><a href="/help">Help</a></main><script>
  let at = 0;
  one.onkeydown = (event) => { if (event.key === "Tab" && !event.shiftKey && ++at <= ${blocks}) { event.preventDefault(); ${script} } };
</script>`;

holds(
  "one button stands for each block in turn",
  "Tab ×4",
  onTab(`one.textContent = ["Image block", "List block"][at - 1];`, 2),
  /Heading block/,
);

violated(
  "a button goes round its names for ever",
  "Tab ×3",
  onTab(`one.textContent = ["Heading block", "List block"][at % 2];`),
  /ended where it began/,
);

violated(
  "a button only counts the Tabs",
  "Tab Tab Tab",
  onTab(`one.textContent = "Heading block " + at;`),
  /ended where it began/,
);

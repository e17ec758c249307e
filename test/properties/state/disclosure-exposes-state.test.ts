import { claimsAbout } from "../../support/claims.ts";
import { inFrame, keepsQuery } from "../../support/page-parts.ts";
import { FLOATING, SELECT_ALL } from "../popup/pages.ts";

const { violated, holds, spares } = claimsAbout("disclosure-exposes-state");

const page = (more = "", attributes = "") =>
  `<button ${attributes} onclick="panel.hidden = !panel.hidden; ${more}">Sizes</button><p id="panel" tabindex="-1" hidden>Small and large</p>`;

violated(
  "a button shows and hides a paragraph",
  "Tab Enter",
  page(),
  /Button "Sizes" shows and hides the content "Small and large"/,
);

violated("the page keeps the state in its query", "Tab Enter", page() + keepsQuery("pushState"), /Button "Sizes"/);

violated(
  "a placeholder link folds a region with a transition, in a frame",
  "Tab Enter",
  inFrame(`<style>div { max-height: 0; overflow: hidden; transition: max-height .2s } .open { max-height: 50px }</style>
    <a href="#" onclick="panel.classList.toggle('open')">Sizes</a><div id="panel">Small and large</div>`),
  /Link "Sizes" shows and hides/,
);

violated(
  "the button is rendered again with its region",
  "Tab Enter",
  `<div id="app"></div>
  <script>
    const render = (isOpen) => {
      app.innerHTML = "<section><button>Sizes</button>" + (isOpen ? "<p>Small and large</p>" : "") + "</section>";
      app.querySelector("button").onclick = () => { render(!isOpen); app.querySelector("button").focus(); };
    };
    render(false);
  </script>`,
  /Button "Sizes" shows and hides/,
);

holds(
  "a summary has its state from the browser",
  "Tab Enter",
  `<details><summary>Sizes</summary><p>Small and large</p></details>`,
);

holds(
  "a popover's button has its state from the browser",
  "Tab Enter",
  `<button popovertarget="panel">Sizes</button><div id="panel" popover>Small and large</div>`,
);

holds("the name flips", "Tab Enter", page("this.textContent = panel.hidden ? 'Vis' : 'Skjul'"));

holds("focus moves into the region", "Tab Enter", page("panel.focus()"));

spares("a tab is no disclosure", "Tab Enter Enter", page("", 'role="tab"'), /Small and large/);

spares(
  "a dialog is no region",
  "Tab Enter Enter",
  `<button onclick="panel.hidden = !panel.hidden">Chat</button>
  <div id="panel" role="dialog" aria-label="Chat" style="position:absolute" hidden><button>Send</button></div>`,
  /dialog \\"Chat/,
);

const suggesting = (attributes: string, more = "") => `
  <input aria-label="Fruit" ${attributes} oninput="fruits.hidden = false; ${more}"><p id="live" role="status"></p>
  <div id="fruits" hidden style="${FLOATING}"><div>Apple</div><div>Banana</div></div>`;

violated(
  "a combobox has no expanded state",
  'Tab "a"',
  suggesting(`role="combobox"`),
  /opened a list of suggestions, but has no/,
);

violated(
  "a plain field suggests rows to click in silence",
  'Tab "a"',
  `${suggesting("")}<script>fruits.addEventListener("click", () => { fruits.hidden = true; });</script>`,
  /is no combobox with aria-expanded/,
);

violated(
  "a plain field suggests rows that only an arrow chooses",
  'Tab "a" ArrowDown',
  suggesting(`onkeydown="if (event.key === 'ArrowDown') this.value = 'Apple'"`),
  /is no combobox with aria-expanded/,
);

holds("rows that take no click and no arrow are a field's hints", 'Tab "a" ArrowDown', suggesting(""));

holds("a plain field announces its suggestions", 'Tab "a"', suggesting("", "live.textContent = 'Two results'"));

const padded = (closed: string, attributes = "", more = "") =>
  `<style>#panel { padding-top: 12px; overflow: hidden; transition: max-height .2s; max-height: 50px } #panel.closed { ${closed} }
    i::before { content: "" / ""; display: inline-block; width: 9px; height: 9px; background: red } i.closed::before { background: blue }</style>
  <button ${attributes} onclick="panel.classList.toggle('closed'); icon.classList.toggle('closed'); ${more}"><i id="icon" class="closed"></i>Sizes</button>
  <div id="panel" class="closed">Small and large</div>`;

for (const closed of ["height: 0", "max-height: 0"]) {
  violated(
    `a section with ${closed} keeps its padding, and its button's icon changes`,
    "Tab Enter",
    padded(closed),
    /Button "Sizes" shows and hides the content "Small and large"/,
  );
}

holds(
  "a section keeps its padding, and its button says whether it is open",
  "Tab Enter",
  padded("height: 0", `aria-expanded="false"`, "this.ariaExpanded = this.ariaExpanded === 'false'"),
);

spares("a button ticks boxes, and their bar of actions comes and goes", "Tab Enter Enter", SELECT_ALL, /Archive/);

violated(
  "an unseen check box keeps the panel's state",
  "Tab Enter",
  page("box.checked = !box.checked") +
    '<input id="box" type="checkbox" aria-hidden="true" tabindex="-1" style="opacity: 0">',
  /Button "Sizes" shows and hides/,
);

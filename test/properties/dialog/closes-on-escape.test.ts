import { claimsAbout } from "../../support/claims.ts";
import { CLOCK, modalPage, nativePage } from "./pages.ts";

const { violated, forReview, holds, excepts, spares } = claimsAbout("dialog-closes-on-escape");

violated(
  "a native dialog cancels its own closing",
  "Tab Enter Escape",
  nativePage(`aria-label="Edit address" oncancel="event.preventDefault()"`),
  /Dialog "Edit address" stayed open on Escape/,
  { basis: "apg" },
);

violated(
  "a clock that ticks in the dialog is no effect of Escape",
  "Tab Enter Escape",
  modalPage({ content: `<p id="clock">Time</p><a href="#" id="done">Done</a>`, onEscape: "", more: CLOCK }),
  /stayed open on Escape/,
  { basis: "apg" },
);

violated(
  "with no button in reach either, no keyboard route is left",
  "Tab Enter Escape",
  modalPage({ content: `<input aria-label="Street"><span id="done">×</span>`, onEscape: "" }),
  /stayed open on Escape/,
  { basis: "wcag" },
);

forReview(
  "an alert dialog may insist on an answer",
  "Tab Enter Escape",
  modalPage({ attributes: `role="alertdialog" aria-label="Leave?"`, onEscape: "" }),
  /stayed open on Escape/,
);

forReview(
  "a consent wall may insist on a choice",
  "Escape",
  modalPage({
    content: "<button>Accept</button><button>Refuse</button><button disabled>Save choices</button>",
    onEscape: "",
    more: "<script>show();</script>",
  }),
  /stayed open on Escape/,
);

holds(
  "it closes after an animation",
  "Tab Enter Escape",
  modalPage({ onEscape: "box.animate({ opacity: [1, 0] }, 250).finished.then(hide);" }),
);

spares(
  "Escape closes a popover inside it first",
  "Tab Enter Enter Escape",
  nativePage(
    `aria-label="Edit"`,
    `<button popovertarget="tip">Help</button><div id="tip" popover>Use your home.</div>`,
  ),
  /"Escape".*Use your home.*"open","from":"true"/,
);

excepts(
  "Escape clears a search field first",
  'Tab Enter "a" Escape',
  nativePage(`aria-label="Find"`, `<input type="search" aria-label="Street">`),
  "spent",
);

excepts(
  "Escape asks whether to discard the changes",
  "Tab Enter Escape",
  modalPage({ onEscape: `confirm("Discard your changes?") && hide();` }),
  "spent",
);

spares(
  "a progress dialog has nothing to cancel",
  "Tab Enter Escape",
  modalPage({ content: `<progress aria-label="Saving"></progress>`, onEscape: "" }),
  /dialog \\"Edit address/,
);

const editorPage = (takesEscape: string) =>
  nativePage(
    `aria-label="Query"`,
    `<textarea id="source" aria-label="Source"></textarea><p>Press Escape and then Tab to leave the editor.</p><button onclick="box.close()">Done</button>`,
    `<script>
      let holdsTab = true;
      source.onkeydown = (event) => {
        if (event.key === "Escape" && ${takesEscape}) { event.preventDefault(); holdsTab = false; }
        if (event.key === "Tab" && holdsTab) { event.preventDefault(); source.value += "  "; }
      };
    </script>`,
  );

holds(
  "an editor takes the first Escape to give Tab back, and the second closes",
  "Tab Enter Escape",
  editorPage("holdsTab"),
);

violated("an editor takes every Escape", "Tab Enter Escape", editorPage("true"), /stayed open on Escape/);

const undoesOnEscape = (control: string, state: string) => `<button onclick="box.showModal()">Edit</button>
  <dialog id="box" aria-label="Plants">${control}<button onclick="box.close()">Done</button></dialog>
  <script>fern.onkeydown = (event) => {
    if (event.key === " ") fern.${state} = true;
    if (event.key === "Escape" && fern.${state} === "true") { event.preventDefault(); fern.${state} = false; }
  };</script>`;

excepts(
  "Escape first clears the selection of a list",
  "Tab Enter Space Escape",
  undoesOnEscape(
    `<div role="listbox" aria-label="Kinds"><div id="fern" role="option" aria-selected="false" tabindex="0">Fern</div></div>`,
    "ariaSelected",
  ),
  "spent",
);
excepts(
  "Escape first puts down an item that a key picked up",
  "Tab Enter Space Escape",
  undoesOnEscape(`<div id="fern" role="button" aria-pressed="false" tabindex="0">Move Fern</div>`, "ariaPressed"),
  "spent",
);
excepts(
  "Escape first cancels a move, and only says so",
  "Tab Enter Space Escape",
  `<button onclick="box.showModal()">Edit</button>
  <dialog id="box" aria-label="Plants"><button id="fern">Move Fern</button>
    <p id="news" role="status" style="position: absolute; clip: rect(0 0 0 0)"></p></dialog>
  <script>
    let isLifted = false;
    fern.onclick = () => { isLifted = true; news.textContent = "Lifted"; };
    fern.onkeydown = (event) => {
      if (event.key === "Escape" && isLifted) { event.preventDefault(); isLifted = false; news.textContent = "Put back"; }
    };
  </script>`,
  "spent",
);

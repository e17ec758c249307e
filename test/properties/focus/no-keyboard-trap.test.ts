import { claimsAbout } from "../../support/claims.ts";
import { renderedOnEachKey } from "../../support/page-parts.ts";
import { COVER, modalPage, PAGE, PANEL, ROLE } from "../dialog/pages.ts";

const { violated, forReview, holds } = claimsAbout("no-keyboard-trap");

/** Tab and Shift+Tab go round the two controls in `#cycle`. */
const HOLD_TAB = `<script>
  addEventListener("keydown", (event) => {
    const stops = [...(event.target.closest("#cycle")?.querySelectorAll("a, button, input") ?? [])];
    if (event.key !== "Tab" || stops.length === 0 || window.isFree) return;
    event.preventDefault();
    stops.find((stop) => stop !== event.target).focus();
  });
</script>`;

const cycle = (content: string) =>
  `<div><div id="cycle">${content}</div></div><button id="pay">Pay</button>${HOLD_TAB}`;
const LAP = "Tab Tab Tab";

violated(
  "two controls pass focus to each other",
  LAP,
  cycle("<button>Play</button><button>Mute</button>"),
  /trapped in a cycle of 2 controls that begins at button "Play"/,
);

violated(
  "a field takes focus back whenever it loses it",
  "Tab Tab Tab",
  `<button>Back</button><input aria-label="Code" onblur="setTimeout(() => this.focus())"><button>Pay</button>`,
  /trapped on text field "Code"/,
);

forReview(
  "text in reach names another way out",
  LAP,
  cycle("<p>Press Ctrl+M to leave the player.</p><button>Play</button><button>Mute</button>"),
  /trapped in a cycle/,
);

forReview(
  "a banner holds Tab until a choice is made",
  LAP,
  cycle(`<button onclick="cycle.remove(); pay.focus()">Accept</button><button>Settings</button>`),
  /until one of its buttons is pressed/,
);

holds(
  "Escape releases the cycle",
  LAP,
  cycle(
    `<button>Play</button><button>Mute</button><script>onkeydown = ({ key }) => { window.isFree ||= key === "Escape"; };</script>`,
  ),
);

holds(
  "a modal is left by a link that closes it",
  "Tab Enter Tab Tab",
  modalPage({
    content: `<div id="cycle"><input aria-label="Street"><a href="#" id="done">Done</a></div>`,
    onEscape: "",
    onClose: "event.preventDefault(); edit.focus();",
    more: HOLD_TAB,
  }),
);

/** A modal that comes with the page, holds Tab and ignores Escape. */
const wall = (content: string) => `${PAGE}
  <div id="cover" style="${COVER}"><div id="box" ${ROLE} style="${PANEL}">${content}</div></div>
  <script>
    const stops = () => [...box.querySelectorAll(":enabled")];
    function leave() { cover.remove(); page.inert = false; edit.focus(); }
    page.inert = true;
    stops()[0].focus();
    box.onkeydown = ({ key, shiftKey, target }) => {
      if (key !== "Tab") return;
      stops().at((stops().indexOf(target) + (shiftKey ? -1 : 1)) % stops().length).focus();
      return false;
    };
  </script>`;

const tour = (onNext: string) =>
  wall(`<p id="tip" role="status">Tip 0</p><script>let at = 0;</script>
    <button onclick="${onNext}; tip.textContent = 'Tip ' + at">Next</button>`);
const AGREE = `<label><input type="checkbox" id="agree"> I agree</label>`;

holds("a tour ends at the fourth press of its button", "Tab", tour("if (++at === 4) return leave()"));
violated("a tour goes round for ever", "Tab", tour("at = (at + 1) % 3"), /fail to leave it\.$/);
forReview("a tour is longer than the run follows it", "Tab", tour("at++"), /pressed more often/);

holds(
  "a ticked box enables the button that leaves",
  "Tab",
  wall(
    `<div onchange="go.disabled = false">${AGREE}</div><button id="go" disabled onclick="leave()">Continue</button>`,
  ),
);

holds(
  "a button leaves only once the box after it is ticked",
  "Tab Tab",
  wall(`<button onclick="agree.checked && leave()">Continue</button>${AGREE}`),
);

violated("a ticked box is of no help", "Tab Tab", wall(`<button>Continue</button>${AGREE}`), /fail to leave it\.$/);

forReview(
  "a modal asks for a field to be filled",
  "Tab Tab",
  wall(`<input id="year" aria-label="Year"><button onclick="year.value && leave()">Continue</button>`),
  /way out once text field "Year" is filled in/,
);

forReview(
  "a modal has a disabled button",
  "Tab",
  wall(`<button>Read the terms</button><button disabled>Continue</button>`),
  /way out once button "Continue" is enabled/,
);

violated(
  "a cycle is rendered again after each key",
  LAP,
  renderedOnEachKey(`<div id="cycle"><button>Play</button><button>Mute</button></div><button>Pay</button>`) + HOLD_TAB,
  /trapped in a cycle of 2 controls that begins at button "Play".*renders it again/,
);

/** A dialog that leaves the page in use, and keeps Tab between its field and its button. */
const chat = (field: string, answer = "Thanks") => `<main><a href="/">Home</a>
  <div id="box" role="dialog" aria-label="Chat">${field}
    <button id="wave" onclick="said.textContent = '${answer}'">Wave</button><p id="said" role="status"></p></div>
  <a href="/pay">Checkout</a></main>
  <script>box.onkeydown = ({ key, target }) => {
    if (key !== "Tab") return;
    (target === wave ? box.firstElementChild : wave).focus();
    return false;
  }</script>`;
const ROUND = "Tab Tab Tab Tab";

violated("nothing asks for a panel's empty field", ROUND, chat(`<input aria-label="Message">`), /fail to leave it\.$/);
violated(
  "nothing asks for a choice in a panel's list",
  ROUND,
  chat(`<select aria-label="Topic"><option>Bug<option>Idea</select>`),
  /fail to leave it\.$/,
);
forReview("a panel's field is required", ROUND, chat(`<input aria-label="Name" required>`), /"Name" is filled in/);
forReview(
  "a panel's button asks for its field",
  ROUND,
  chat(`<input aria-label="Name">`, "Give your name first"),
  /"Name" is filled in/,
);

import { claimsAbout } from "../../support/claims.ts";
import { modalPage } from "../dialog/pages.ts";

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

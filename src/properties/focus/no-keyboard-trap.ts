import { always, forEach, next, not, weakUntil } from "../../ltl/formula.ts";
import { describe } from "../../trace/describe.ts";
import { detourOf } from "../../trace/exits.ts";
import { topModal } from "../../trace/layers.ts";
import type { State } from "../../trace/state.ts";
import { compareOrder, isExposed } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { tabStops } from "../words/focus.ts";
import { stateAtom, stepDomain } from "../words/vocabulary.ts";

const ARROWS = ["ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft"];

const closedCycles = stepDomain("closedCycles", ({ before, after }) => {
  const stops = before.confinement || after.page.fullscreen ? undefined : after.confinement?.stops;
  const [first] = stops?.toSorted((a, b) => compareOrder(after, a.id, b.id)) ?? [];
  if (!stops || !first) return [];
  const keepsFromSomething = topModal(after) ?? tabStops(after).some(({ id }) => !stops.some((stop) => stop.id === id));
  return keepsFromSomething ? [{ stops, first }] : [];
});

/** The next way out that has not been tried. Escape comes before the buttons, which may do more than close. */
function untriedExit(state: State): string | undefined {
  if (!state.confinement) return undefined;
  const { stops, backward, forward, keys, pressed } = state.confinement;
  const focus = state.focus?.node;
  if (detourOf(state.confinement, state) || state.page.fullscreen || state.focus?.pickerOpen) return "Escape";
  if (backward < stops.length) return "Shift+Tab";
  if (!keys.includes("Escape")) return "Escape";
  // An editor gives Tab back only straight after Escape.
  if (keys.length === 1 && forward === 0 && pressed.length === 0) return "Tab";
  const arrow = ARROWS.find((key) => !keys.includes(key));
  if (arrow) return arrow;
  const buttons = stops.filter(({ id, role }) => role === "button" && !pressed.includes(id) && isExposed(state, id));
  if (buttons.some(({ id }) => id === focus)) return "Enter";
  return forward < stops.length ? "Tab" : undefined;
}

const exitsExhausted = stateAtom(
  "exitsExhausted",
  (state) => state.confinement !== undefined && untriedExit(state) === undefined,
);
const left = stateAtom("left", (state) => state.confinement === undefined);

/** Enough for a cycle of thirty stops. */
const MOST_KEYS = 150;

export const noKeyboardTrap = property({
  id: "no-keyboard-trap",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.1.2"],
  title: "Focus can always leave",
  harm: "The user cannot reach the rest of the page, and has to reload it or give up.",
  fix: "Hold focus only while a modal is open, and remove the handler that holds it when that closes.",
  example: "function close() {\n  document.removeEventListener('keydown', holdFocus);\n}",
  formula: always(forEach(closedCycles, () => next(weakUntil(not(exitsExhausted()), left())))),
  target: ({ first }) => first,
  explain: ({ stops, first }) =>
    `Focus is trapped ${stops.length === 1 ? `on ${describe(first)}` : `in a cycle of ${stops.length} controls that begins at ${describe(first)}`}: Tab, Shift+Tab, Escape, the arrows and its own buttons all fail to leave it.`,
  grade: (_, { after }) => (after.focus?.keyHint ? { tier: "review" } : undefined),
  followsUpLater: true,
  needsWalk: "ring",
  followUp(_, state, done) {
    const key = done < MOST_KEYS ? untriedExit(state) : undefined;
    return key ? { key } : undefined;
  },
});

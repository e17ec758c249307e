import { and, next, not, or, weakUntil } from "../../ltl/formula.ts";
import { keyHint } from "../../model/escape.ts";
import { tabStops } from "../../model/focus.ts";
import { isInvalid, says } from "../../model/forms.ts";
import { isAtRest } from "../../model/layers.ts";
import { outcomeAtom, stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { isActivation } from "../../trace/action.ts";
import { describe } from "../../trace/describe.ts";
import { detourOf, isTickable, MOST_ANSWERS } from "../../trace/exits.ts";
import { layerOf, topModal } from "../../trace/layers.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { followRendering, noteOnRendering } from "../../trace/rerender.ts";
import { isDialog, isField } from "../../trace/roles.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { closest, compareOrder, isDisabled, isExposed, isShown, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

const ARROWS = ["ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft"];

const keepsFromSomething = (state: State, stops: NodeFacts[]): boolean =>
  topModal(state) !== undefined || tabStops(state).some(({ id }) => !stops.some((stop) => stop.id === id));

const closedCycles = stepDomain("closedCycles", ({ before, after }) => {
  const stops = before.confinement || after.page.fullscreen ? undefined : after.confinement?.stops;
  const [first] = stops?.toSorted((a, b) => compareOrder(after, a.id, b.id)) ?? [];
  return stops && first && keepsFromSomething(after, stops) ? [{ stops, first }] : [];
});

/** A link that leads nowhere is a button in all but name. */
const actsAsButton = ({ role, href = "" }: NodeFacts): boolean =>
  role === "button" || role === "menuitem" || (role === "link" && /^$|^javascript:|#[\w!-]*$/.test(href));

/** The next way out that has not been tried. Escape comes before the buttons, which may do more than close. */
function untriedExit(state: State): string | undefined {
  if (!state.confinement) return undefined;
  const { stops, backward, forward, keys, pressed, ticked } = state.confinement;
  const focus = focused(state);
  if (detourOf(state.confinement, state) || state.page.fullscreen || state.focus?.pickerOpen) return "Escape";
  if (backward < stops.length) return "Shift+Tab";
  if (!keys.includes("Escape")) return "Escape";
  // An editor gives Tab back only straight after Escape.
  if (keys.length === 1 && forward === 0 && pressed.length === 0) return "Tab";
  const arrow = ARROWS.find((key) => !keys.includes(key));
  if (arrow) return arrow;
  const buttons = stops.filter((stop) => actsAsButton(stop) && !pressed.includes(stop.id) && isExposed(state, stop.id));
  if (buttons.some(({ id }) => id === focus?.id)) return "Enter";
  if (focus && isTickable(focus) && focus.states.checked !== "true" && !ticked.includes(focus.id)) return "Space";
  return forward < stops.length ? "Tab" : undefined;
}

const exitsExhausted = stateAtom(
  "exitsExhausted",
  (state) => state.confinement !== undefined && untriedExit(state) === undefined,
);
const left = stateAtom("left", (state) => state.confinement === undefined);

function wasChoiceForced(step: Transition): boolean {
  const { action, before, after } = step;
  const button = focused(before);
  const wasHeld = before.confinement?.keys.includes("Escape") === true && isAtRest(before);
  return (
    wasHeld && isActivation(action) && !after.confinement && !isShown(after, button && followRendering(step)(button).id)
  );
}

const forcedChoice = outcomeAtom("forcedChoice", wasChoiceForced);

/** What the dialog round focus holds, unless one of its stops keeps focus from the others. */
function dialogContent(state: State): NodeFacts[] {
  const focus = state.focus?.node;
  const layer = layerOf(state, focus);
  const dialog = layer?.kind === "modal" || layer?.kind === "dialog" ? layer.node : closest(state, focus, isDialog)?.id;
  const content = subtree(state, dialog).filter(({ id }) => isExposed(state, id));
  const isOtherStop = (node: NodeFacts): boolean =>
    node.id !== focus && node.id !== dialog && !isTickable(node) && tabStops(state).includes(node);
  return state.confinement?.stops.length === 1 && content.some(isOtherStop) ? [] : content;
}

function isUnanswered(node: NodeFacts): boolean {
  if (isTickable(node)) return node.role === "radio" && node.states.checked !== "true";
  return isField(node) && !node.states.readonly && (node.tag === "select" || !node.field?.filled);
}

/** The field is marked, or a button's answer names it. A modal asks for all its fields, since the page waits for it. */
function isAskedFor(state: State, field: NodeFacts): boolean {
  const isMarked = (node: NodeFacts): boolean =>
    isInvalid(node) || node.states.required === "true" || node.states.modal === "true";
  const isNamed = field.name !== "" && state.confinement?.answers.some((answer) => says(answer, field.name)) === true;
  return isNamed || topModal(state) !== undefined || closest(state, field.id, isMarked) !== undefined;
}

/** Why the dialog may have a way out that no key could try. */
function doubtAbout(state: State): string | undefined {
  const content = state.confinement ? dialogContent(state) : [];
  const field = content.find((node) => isUnanswered(node) && !isDisabled(state, node.id) && isAskedFor(state, node));
  if (field) return `${describe(field)} is filled in`;
  const button = content.find((node) => actsAsButton(node) && isDisabled(state, node.id));
  if (button) return `${describe(button)} is enabled`;
  const goesOn = content.length > 0 && state.confinement?.answers.length === MOST_ANSWERS;
  return goesOn ? "its buttons are pressed more often" : undefined;
}

const describeCycle = (stops: NodeFacts[], first: NodeFacts): string =>
  stops.length === 1
    ? `on ${describe(first)}`
    : `in a cycle of ${stops.length} controls that begins at ${describe(first)}`;

/** Enough for a cycle of thirty stops, with a second round of its buttons. */
const MOST_KEYS = 250;

export const noKeyboardTrap = property({
  id: "no-keyboard-trap",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.1.2"],
  title: "Focus can always leave",
  problem: "Focus is trapped",
  severity: "critical",
  causes: ["key", "focus"],
  harm: "The user cannot reach the rest of the page, and has to reload it or give up.",
  fix: "Hold focus only while a modal is open, and remove the handler that holds it when that closes.",
  example: "function close() {\n  document.removeEventListener('keydown', holdFocus);\n}",
  appliesTo: closedCycles,
  expects: () => next(weakUntil(not(or(exitsExhausted(), forcedChoice())), and(left(), not(forcedChoice())))),
  exceptions: {
    keyHint,
    forcedChoice: {
      reason: "A banner that is no modal held focus until one of its buttons was pressed.",
      applies: (_, step) => wasChoiceForced(step),
      review: true,
    },
    unfinishedDialog: {
      reason:
        "The dialog has a disabled button, content that goes on changing, or a field to fill that is required, invalid, named by a message or in a modal. It may close once the user has done what it asks.",
      applies: (_, { after }) => doubtAbout(after) !== undefined,
      review: true,
    },
  },
  experiment: {
    anyTime: true,
    walk: "ring",
    suspects: (_, state) => state.layers.length === 0,
    next(_, state, done) {
      const key = done < MOST_KEYS ? untriedExit(state) : undefined;
      return key ? { key } : undefined;
    },
  },
  target: ({ first }) => first,
  explain({ stops, first }, step) {
    const [cycle, doubt] = [describeCycle(stops, first), doubtAbout(step.after)];
    if (wasChoiceForced(step))
      return `Focus is held ${cycle} until one of its buttons is pressed, though no modal dialog is open.`;
    const trapped = `Focus is trapped ${cycle}: Tab, Shift+Tab, Escape, the arrows and its own buttons all fail to leave it.${noteOnRendering(step.after, first)}`;
    return doubt ? `${trapped} There may be a way out once ${doubt}.` : trapped;
  },
});

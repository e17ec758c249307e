import { and, implies, next, not, or } from "../../ltl/formula.ts";
import { keyHint } from "../../model/escape.ts";
import { tabStops } from "../../model/focus.ts";
import { inTurn, pageKey, presses, pressesEscape } from "../../model/keys.ts";
import { isModal, isOperablePopup } from "../../model/layers.ts";
import { outcomeAtom, stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { isTab } from "../../trace/action.ts";
import { describe } from "../../trace/describe.ts";
import { movesWithin } from "../../trace/exits.ts";
import { isPopup, topModal } from "../../trace/layers.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focusStays, followRendering, noteOnRendering } from "../../trace/rerender.ts";
import { hasInnerStops, isControl, isGrid, takesText } from "../../trace/roles.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { closest, contains, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** A page that cancels Tab while nothing has focus is itself the stop that cannot be left. */
const stopOf = ({ before, prevented }: Transition): NodeFacts | undefined =>
  focused(before) ?? (prevented && before.layers.length === 0 ? nodeAt(before, before.root) : undefined);

/** A Tab that the page did not touch and that stays on one element is inside a date field, a frame or a player. */
const tabsFromStops = stepDomain("tabsFromStops", (step) => {
  const [stop, key] = [stopOf(step), pageKey(step)];
  if (!isTab(step.action) || !stop || !key) return [];
  const isUntouched = step.after.focus?.node === stop.id && !step.prevented && step.trail.length === 0;
  return isUntouched && hasInnerStops(stop) ? [] : [{ stop, key }];
});

/** A stop that was rendered again is followed from step to step, for as long as focus stays on it. */
const isStillOn = (step: Transition, stop: NodeFacts): boolean =>
  step.after.nodes.has(stop.id) ? (step.after.focus?.node ?? step.after.root) === stop.id : focusStays(step);

/** The stop's node in a state in which focus has not left it. */
const heldStop = (state: State, stop: NodeFacts): NodeFacts =>
  state.nodes.has(stop.id) ? stop : (focused(state) ?? stop);

const movedOn = outcomeAtom(
  "movedOn",
  (step, stop: NodeFacts) =>
    !isStillOn(step, stop) ||
    step.pastEdge ||
    (isTab(step.action) && movesWithin(step.before, step.after)) ||
    step.closed.some((layer) => isPopup(layer) && isTab(step.action)),
);

const isOnlyStop = stateAtom("isOnlyStop", (state, first: NodeFacts) => {
  const stop = heldStop(state, first);
  const isSameStop = (node: NodeFacts): boolean =>
    node.id === stop.id || (node.radioGroup !== undefined && node.radioGroup === stop.radioGroup);
  // Traps pass over what cannot be seen, and over the dialog's own container.
  return tabStops(state).every((node) => isSameStop(node) || node.unseen || contains(state, node.id, stop.id));
});

/** Editors, popups and boxes that are no control, such as a toast, may use Tab themselves, provided that Escape gives it back. */
function mayUseTab(state: State, stop: NodeFacts): boolean {
  const top = state.layers.at(-1);
  const isWidget =
    takesText(stop) || closest(state, heldStop(state, stop).id, (node) => node.role === "application" || isGrid(node));
  const isBox = !isControl(stop) && !topModal(state);
  return Boolean(isWidget) || isBox || (top !== undefined && isOperablePopup(top));
}

/** In a field of several lines, white space is an indent, which Tab can add without end. */
function completesText(step: Transition, stop: NodeFacts): boolean {
  const now = followRendering(step)(stop);
  // A new field has no history, so whatever it holds may be a completion.
  if (now !== stop) return takesText(stop) && now.field?.filled === true;
  const field = nodeAt(step.after, stop.id)?.field;
  return (
    takesText(stop) && field?.version !== stop.field?.version && (stop.tag === "input" || field?.reworded === true)
  );
}

const mayHoldTab = stateAtom("mayHoldTab", mayUseTab);
const closedDialog = outcomeAtom("closedDialog", ({ closed }) => closed.some(isModal));

export const tabMakesProgress = property({
  id: "tab-makes-progress",
  paperId: "L2-03",
  tier: "violation",
  basis: "wcag",
  // Where there is no other way out, it is `no-keyboard-trap` that reports 2.1.2.
  wcag: ["2.4.3"],
  title: "Tab and Shift+Tab move on",
  problem: "Tab does not move on",
  severity: "critical",
  causes: ["key", "focus"],
  harm: "The user cannot get past this control, and whatever lies beyond it is out of their reach.",
  fix: "Do not cancel Tab or send focus back. An editor that needs Tab should give it up after Escape.",
  example: "if (event.key === 'Tab' && !escapeWasPressed) event.preventDefault();",
  appliesTo: tabsFromStops,
  expects: ({ stop, key }) => {
    const leavesThen = or(movedOn(stop), implies(presses(key), next(movedOn(stop))));
    const leavesAfterEscape = implies(pressesEscape(), next(and(not(closedDialog()), leavesThen)));
    return next(or(movedOn(stop), isOnlyStop(stop), and(mayHoldTab(stop), leavesAfterEscape)));
  },
  exceptions: {
    completes: {
      reason: "Tab completed the text of a field, and did not merely indent it. The next Tab is judged.",
      applies: ({ stop }, step) => completesText(step, stop),
    },
    keyHint: { ...keyHint, applies: (binding, step) => keyHint.applies(binding, step) && !topModal(step.before) },
  },
  experiment: {
    suspects: (_, state) => state.layers.every(isModal),
    next: ({ key }, _, done) => inTurn(done, "Escape", key),
    sample: ({ stop, key }) => `${stop.signature} ${key}`,
  },
  target: ({ stop }) => stop,
  explain: ({ stop, key }, { before, after }) =>
    `${key} on ${stop.id === before.root ? "the page" : describe(stop)} ended where it began${mayUseTab(before, stop) && !topModal(before) ? ", also after Escape" : ""}, instead of moving to the ${key === "Tab" ? "next" : "previous"} control.${noteOnRendering(after, stop)}`,
  yieldsTo: ["no-keyboard-trap"],
});

import { and, next } from "../../ltl/formula.ts";
import { isFocusGuard } from "../../model/focus.ts";
import { exposed } from "../../model/page.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { isTab, keyOf } from "../../trace/action.ts";
import { describe } from "../../trace/describe.ts";
import { isInFront } from "../../trace/layers.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { isRendered, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** The stop that Tab reached, if that was then hidden and the browser took focus from it. */
function vanishedStop({ before, after, trail, pastEdge }: Transition): NodeFacts | undefined {
  const last = trail.at(-1);
  return !after.focus && !pastEdge && !isRendered(after, last) ? nodeAt(before, last) : undefined;
}

/** A guard has a box of one pixel at most. */
const isGuard = ({ focus }: State, stop: NodeFacts): boolean =>
  isFocusGuard(stop) && (!focus || focus.rect.width * focus.rect.height <= 1);

const isBehindModal = (state: State): boolean => !isInFront(state, state.focus?.node);

const landings = stepDomain("landings", (step) => {
  const stop = isTab(step.action) ? (focused(step.after) ?? vanishedStop(step)) : undefined;
  if (!stop || isGuard(step.after, stop) || stop.id === step.before.focus?.node) return [];
  // `dialog-contains-focus` reports the stops behind a modal, as one fault.
  return isBehindModal(step.before) && isBehindModal(step.after) ? [] : [{ stop }];
});

function howHidden({ focus }: State): string {
  if (!focus) return "was hidden as it took focus";
  return focus.visible ? "is hidden from screen readers" : "cannot be seen";
}

/** A frame that is itself hidden hides all that is in it. */
const visible = stateAtom("visible", (state, stop: NodeFacts) => state.focus?.node === stop.id && state.focus.visible);

export const focusNeverHidden = property({
  id: "focus-never-hidden",
  paperId: "L2-04",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.4.3", "2.4.7", "4.1.2"],
  title: "Tab never lands on something hidden",
  problem: "Tab lands on something hidden",
  severity: "serious",
  causes: ["focus"],
  harm: "A sighted keyboard user loses track of focus, or a screen-reader user lands on something that says nothing.",
  fix: "Take hidden content out of the Tab order with the hidden or inert attribute, or display: none. Opacity, position and aria-hidden do not.",
  example: "drawer.inert = !isOpen;",
  appliesTo: landings,
  expects: ({ stop }) => next(and(exposed(stop), visible(stop))),
  target: ({ stop }) => stop,
  explain: ({ stop }, { action, after }) =>
    `${keyOf(action)} went to ${describe(stop)}, which ${howHidden(after)}, instead of to a control that everyone can perceive.`,
  grade: (_, { after }) => ({ wcag: after.focus?.visible ? ["4.1.2"] : ["2.4.3", "2.4.7"] }),
  yieldsTo: ["dialog-contains-focus", "dialog-takes-focus"],
});

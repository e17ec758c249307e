import { always, and, forEach, next } from "../../ltl/formula.ts";
import { isTab, keyOf } from "../../trace/action.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused } from "../../trace/state.ts";
import { isExposed, isRendered, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { isFocusGuard } from "../words/focus.ts";
import { stateAtom, stepDomain } from "../words/vocabulary.ts";

/** Where Tab landed, even if that was then hidden and the browser took focus from it. */
const landings = stepDomain("landings", ({ action, before, after, trail, pastEdge }) => {
  if (!isTab(action)) return [];
  const lost = !after.focus && !pastEdge && !isRendered(after, trail.at(-1)) ? nodeAt(before, trail.at(-1)) : undefined;
  const stop = focused(after) ?? lost;
  const isGuard = stop && isFocusGuard(stop) && (after.focus?.rect.width ?? 0) * (after.focus?.rect.height ?? 0) <= 1;
  return stop && !isGuard && stop.id !== before.focus?.node ? [{ stop }] : [];
});

const exposed = stateAtom("exposed", (state, stop: NodeFacts) => isExposed(state, stop.id));

/** A frame that is itself hidden hides all that is in it. */
const visible = stateAtom("visible", (state, stop: NodeFacts) => state.focus?.node === stop.id && state.focus.visible);

export const focusNeverHidden = property({
  id: "focus-never-hidden",
  paperId: "L2-04",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.4.3", "2.4.7", "4.1.2"],
  title: "Tab never lands on something hidden",
  harm: "A sighted keyboard user loses track of focus, or a screen-reader user lands on something that says nothing.",
  fix: "Take hidden content out of the Tab order with the hidden or inert attribute, or display: none. Opacity, position and aria-hidden do not.",
  example: "drawer.inert = !isOpen;",
  formula: always(forEach(landings, ({ stop }) => next(and(exposed(stop), visible(stop))))),
  target: ({ stop }) => stop,
  explain({ stop }, { action, after }) {
    const how = !after.focus
      ? "was hidden as it took focus"
      : after.focus.visible
        ? "is hidden from screen readers"
        : "cannot be seen";
    return `${keyOf(action)} went to ${describe(stop)}, which ${how}, instead of to a control that everyone can perceive.`;
  },
  yieldsTo: ["dialog-contains-focus", "dialog-takes-focus"],
});

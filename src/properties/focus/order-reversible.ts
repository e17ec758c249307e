import { always, forEach, next } from "../../ltl/formula.ts";
import { compositeOf } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { hasInnerStops } from "../../trace/roles.ts";
import { focused, type State } from "../../trace/state.ts";
import { isRendered } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { pageKey } from "../words/keys.ts";
import { stateAtom, stepDomain } from "../words/vocabulary.ts";

/** Composites and radio groups put focus on their current item, whichever way Tab comes. */
const isPlainStop = (state: State, stop: NodeFacts): boolean =>
  isRendered(state, stop.id) &&
  stop.tabbable === true &&
  stop.radioGroup === undefined &&
  !hasInnerStops(stop) &&
  !compositeOf(state, stop.id);

const stepsBack = stepDomain("stepsBack", (step) => {
  const { walk } = step.before;
  const [from, to] = [walk.stops.get(-2), walk.stops.get(-1)];
  if (
    pageKey(step) !== "Shift+Tab" ||
    walk.ring ||
    walk.stops.size < 2 ||
    !from ||
    !to ||
    (walk.edgeAt ?? 0) >= walk.stops.size - 1
  )
    return [];
  const reveals = step.shown.length + step.hidden.length > 0 || !step.before.nodes.has(step.after.focus?.node ?? -1);
  return isPlainStop(step.before, from) && isPlainStop(step.before, to) && !reveals ? [{ from, to }] : [];
});

const isOn = stateAtom(
  "hasFocus",
  (state, stop: NodeFacts) => state.focus?.node === stop.id || state.focus?.node === undefined,
);

export const tabOrderReversible = property({
  id: "tab-order-reversible",
  tier: "review",
  basis: "best-practice",
  wcag: ["2.4.3"],
  title: "Shift+Tab undoes Tab",
  harm: "A user who overshoots cannot step back, and loses their sense of the page's order.",
  fix: "Leave Tab to the browser and order the markup instead. A handler for Tab must also handle Shift+Tab.",
  formula: always(forEach(stepsBack, ({ from }) => next(isOn(from)))),
  target: ({ to }) => to,
  explain: ({ from, to }, { after }) =>
    `Tab went from ${describe(from)} to ${describe(to)}, but Shift+Tab went to ${describe(focused(after))} instead of back.`,
  needsWalk: "last-two",
  yieldsTo: ["tab-makes-progress", "no-keyboard-trap"],
});

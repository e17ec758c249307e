import { next } from "../../ltl/formula.ts";
import { pageKey } from "../../model/keys.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { compositeOf } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { hasInnerStops } from "../../trace/roles.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { isRendered } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** Composites and radio groups put focus on their current item, whichever way Tab comes. */
const isPlainStop = (state: State, stop: NodeFacts): boolean =>
  isRendered(state, stop.id) &&
  stop.tabbable === true &&
  stop.radioGroup === undefined &&
  !hasInnerStops(stop) &&
  !compositeOf(state, stop.id);

/** The last Tab went straight from one stop to another, and not past the end of the page or round a ring. */
function lastHop({ walk: { stops, ring, edgeAt = 0 } }: State): { from: NodeFacts; to: NodeFacts } | undefined {
  const [from, to] = stops.takeLast(2);
  return from && to && !ring && edgeAt < stops.size - 1 ? { from, to } : undefined;
}

const reveals = ({ before, after, shown, hidden }: Transition): boolean =>
  before.walk.reveals === true || shown.length + hidden.length > 0 || !isRendered(before, after.focus?.node);

const stepsBack = stepDomain("stepsBack", (step) => {
  const hop = pageKey(step) === "Shift+Tab" && !reveals(step) ? lastHop(step.before) : undefined;
  return hop && isPlainStop(step.before, hop.from) && isPlainStop(step.before, hop.to) ? [hop] : [];
});

const isBackOn = stateAtom("isBackOn", (state, stop: NodeFacts) => state.focus?.node === stop.id);

export const tabOrderReversible = property({
  id: "tab-order-reversible",
  tier: "review",
  basis: "best-practice",
  wcag: ["2.4.3"],
  title: "Shift+Tab undoes Tab",
  problem: "Shift+Tab does not undo Tab",
  severity: "minor",
  causes: ["focus", "key"],
  harm: "A user who overshoots cannot step back, and loses their sense of the page's order.",
  fix: "Leave Tab to the browser and order the markup instead. A handler for Tab must also handle Shift+Tab.",
  appliesTo: stepsBack,
  expects: ({ from }) => next(isBackOn(from)),
  experiment: { walk: "last-two" },
  target: ({ to }) => to,
  explain: ({ from, to }, { after }) =>
    `Tab went from ${describe(from)} to ${describe(to)}, but Shift+Tab went to ${describe(focused(after))} instead of back.`,
  yieldsTo: ["tab-makes-progress", "no-keyboard-trap"],
});

import { implies, next, or } from "../../ltl/formula.ts";
import { isFocusGuard, tabStops } from "../../model/focus.ts";
import { probed } from "../../model/keys.ts";
import { outcomeAtom, stateAtom, stepAtom, stepDomain } from "../../model/vocabulary.ts";
import { isTab } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { isInFront, topModal } from "../../trace/layers.ts";
import { locatorOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { hasInnerStops, isDialog } from "../../trace/roles.ts";
import { focused, type State } from "../../trace/state.ts";
import { contains } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** A dialog, or a plain box round all of its controls, takes focus as a container and is nothing to operate. */
function isContainer(state: State, stop: NodeFacts): boolean {
  if (!stop.tabbable || isDialog(stop) || hasInnerStops(stop) || isFocusGuard(stop)) return true;
  const isPlainBox = stop.role === "generic" || stop.role === "document";
  return isPlainBox && topModal(state) !== undefined && tabStops(state).every(({ id }) => contains(state, stop.id, id));
}

const visibleLandings = stepDomain("visibleLandings", ({ action, before, after }) => {
  const [stop, focus] = [focused(after), after.focus];
  if (!isTab(action) || !stop || !focus?.visible || focus.coveredBy || stop.id === before.focus?.node) return [];
  return isContainer(after, stop) || !isInFront(after, stop.id) ? [] : [{ stop, styling: focus.styling }];
});

const outlined = stateAtom("outlined", (state) => state.focus?.outlined);
const comparesPixels = stepAtom(
  "comparesPixels",
  (step, stop: NodeFacts) => probed(step, "focus-pixels", stop) || undefined,
);
const pixelsDiffer = outcomeAtom("pixelsDiffer", (step, stop: NodeFacts) =>
  probed(step, "focus-pixels", stop) ? step.observation.probe : undefined,
);

export const focusVisible = property({
  id: "focus-visible",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.4.7"],
  title: "Focus can be seen",
  problem: "Focus cannot be seen",
  severity: "serious",
  harm: "A sighted keyboard user cannot tell which control Enter will activate.",
  fix: "Keep the browser's outline, or draw an indicator of your own for :focus-visible.",
  example: ":focus-visible { outline: 2px solid; outline-offset: 2px; }",
  appliesTo: visibleLandings,
  expects: ({ stop }) => next(or(outlined(), implies(comparesPixels(stop), next(pixelsDiffer(stop))))),
  experiment: {
    next: ({ stop }, state, done) =>
      done === 0 ? { probe: { kind: "focus-pixels", target: locatorOf(state, stop) } } : undefined,
    suspects: (_, { focus }) => focus?.styledAsBefore === true,
    sample: ({ styling }) => styling,
  },
  target: ({ stop }) => stop,
  explain: ({ stop }) =>
    `${capitalise(describe(stop))} looks exactly the same with focus as without, where it should show an indicator.`,
});

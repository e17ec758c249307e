import { next } from "../../ltl/formula.ts";
import { checkpointsIn } from "../../model/journey.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { property } from "../property.ts";

/** Two controls that a journey needs one after the other. `order` is the stops as Tab meets them. */
const successions = stepDomain("successions", (transition) =>
  checkpointsIn(transition, "succession").map(({ last, about, order, step }) => ({
    first: last,
    second: about,
    order,
    step,
  })),
);

const tabMeetsInTurn = stateAtom(
  "tabMeetsInTurn",
  (_, first: NodeFacts, second: NodeFacts, order: NodeId[]) => order.indexOf(first.id) < order.indexOf(second.id),
);

export const journeyTabOrder = property({
  id: "journey-tab-order",
  tier: "violation",
  basis: "journey",
  wcag: ["2.4.3"],
  title: "Tab follows the order of the task",
  problem: "Tab does not follow the order of the task",
  severity: "moderate",
  harm: "The user goes on with Tab and never comes to the next thing that they need, or submits before they have met the fields.",
  fix: "Order the markup as the task goes, with the submit button after its fields, and use no tabindex above 0.",
  appliesTo: successions,
  expects: ({ first, second, order }) => next(tabMeetsInTurn(first, second, order)),
  target: ({ second }) => second,
  explain: ({ first, second, step }) =>
    `Step ${step}: Tab meets ${describe(second)} before ${describe(first)}, and the task needs it afterwards.`,
});

import { and, next } from "../../ltl/formula.ts";
import { checkpointsIn } from "../../model/journey.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { describe } from "../../trace/describe.ts";
import { property } from "../property.ts";

const routes = stepDomain("routes", (step) =>
  checkpointsIn(step, "route").map((route) => ({ ...route, keys: route.keys, budget: route.budget })),
);

const arrives = stateAtom("arrives", (_, keys: number | undefined) => keys !== undefined);

const atMost = stateAtom(
  "atMost",
  (_, keys: number | undefined, budget: number | undefined) => (keys ?? 0) <= (budget ?? Infinity),
);

export const journeyWithinBudget = property({
  id: "journey-within-budget",
  tier: "violation",
  basis: "journey",
  wcag: ["2.1.1", "2.4.1"],
  title: "Each control of a task is a few keys away",
  problem: "Control of the task is too many keys away",
  severity: "moderate",
  harm: "What is one click for others takes a keyboard user dozens of keys, or cannot be done.",
  fix: "Add a skip link, make a long group of controls one Tab stop with arrows inside, or move focus to where the task goes on.",
  example: '<a href="#results">Skip to results</a>',
  appliesTo: routes,
  expects: ({ keys, budget }) => next(and(arrives(keys), atMost(keys, budget))),
  target: ({ about }) => about,
  explain: ({ step, about, keys, budget }) =>
    keys === undefined
      ? `Step ${step}: no Tab or arrow key reaches ${describe(about)}.`
      : `Step ${step}: it takes ${keys} keys to reach ${describe(about)}, and the journey allows ${budget}.`,
  yieldsTo: ["control-reachable"],
});

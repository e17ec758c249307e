import { next } from "../../ltl/formula.ts";
import { isProbe } from "../../model/keys.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { describeAction } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isField } from "../../trace/roles.ts";
import { isExposed, nodeAt, nodesAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

const usedFields = stepDomain("usedFields", (step) => {
  if (isProbe(step)) return [];
  const ids = new Set([step.before, step.after].flatMap(({ focus }) => focus?.node ?? []));
  return nodesAt(step.before, [...ids])
    .filter((field) => isField(field) && field.name !== "" && isExposed(step.after, field.id))
    .map((field) => ({ field }));
});

const stillNamed = stateAtom("stillNamed", (state, field: NodeFacts) => nodeAt(state, field.id)?.name !== "");

export const nameStable = property({
  id: "name-stable",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  title: "A field keeps its name while it is used",
  problem: "Field loses its name while it is used",
  severity: "moderate",
  causes: ["handler"],
  harm: "The field has a name when the page is read, and none at the moment that the user is in it or comes back to check it.",
  fix: "Use a label that stays in the page. Move a floating label aside rather than remove it.",
  example: '<label for="city">City</label> <input id="city">',
  appliesTo: usedFields,
  expects: ({ field }) => next(stillNamed(field)),
  target: ({ field }) => ({ ...field, signature: field.place }),
  explain: ({ field }, { action }) =>
    `${capitalise(describe(field))} lost its name after ${describeAction(action)}, where it should have kept it.`,
});

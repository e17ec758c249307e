import { always, forEach, next } from "../../ltl/formula.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isField } from "../../trace/roles.ts";
import { closest, compareOrder, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { changesOutside, isAnnounced } from "../words/feedback.ts";
import { focusMoved, stopsBetween } from "../words/focus.ts";
import { activationsIn } from "../words/keys.ts";
import { stateAtom, stepDomain } from "../words/vocabulary.ts";

/** So many Tab stops away, the user will not come upon it by going on. */
const DISTANT_STOPS = 8;

const revealedControls = stepDomain("revealedControls", (step) =>
  activationsIn(step).flatMap(({ control }) => {
    if (
      step.viewReplaced ||
      focusMoved(step) ||
      step.hidden.some(({ controls }) => controls > 0) ||
      control.role === "tab"
    )
      return [];
    const region = changesOutside(step, control).shown.find(
      ({ controls, node }) =>
        controls > 0 && !closest(step.after, node, ({ role }) => /^(listitem|row|article|status|alert)$/.test(role)),
    );
    const first = region && subtree(step.after, region.node).find(({ tabbable }) => tabbable);
    return first && step.after.nodes.has(control.id) && !isAnnounced(step) && !isField(control)
      ? [{ control, first }]
      : [];
  }),
);

const followsClosely = stateAtom(
  "followsClosely",
  (state, control: NodeFacts, first: NodeFacts) =>
    compareOrder(state, control.id, first.id) < 0 && stopsBetween(state, control.id, first.id) < DISTANT_STOPS,
);

export const responseConnected = property({
  id: "response-connected",
  tier: "review",
  basis: "wcag",
  wcag: ["2.4.3"],
  pattern: "disclosure",
  title: "Revealed controls follow the control that revealed them",
  harm: "The user presses Tab to get to what they have just opened, and goes somewhere else.",
  fix: "Put the revealed content straight after its control in the markup, or move focus into it.",
  formula: always(forEach(revealedControls, ({ control, first }) => next(followsClosely(control, first)))),
  target: ({ control }) => control,
  explain: ({ control, first }, { after }) =>
    `${capitalise(describe(control))} revealed ${describe(first)} ${compareOrder(after, control.id, first.id) > 0 ? "before it" : `${stopsBetween(after, control.id, first.id)} stops after it`} in the Tab order, and focus stayed where it was.`,
  yieldsTo: ["dialog-takes-focus"],
});

import { implies, next, or } from "../../ltl/formula.ts";
import { changesOutside, isAnnounced } from "../../model/effect.ts";
import { focusMoved, isFocusGuard, stopsBetween } from "../../model/focus.ts";
import { activationsIn, inTurn, pressesTab } from "../../model/keys.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { ITEM_ROLES, isField } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import { closest, compareOrder, contains, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** So many Tab stops away, the user will not come upon it by going on. */
const DISTANT_STOPS = 8;

/** Items that join a list, and messages with a button, are results and not something that the user opened. */
const RESULT_ROLES = [...ITEM_ROLES, "status", "alert"];

const onlyAdds = (step: Transition): boolean => !step.viewReplaced && !step.hidden.some(({ controls }) => controls > 0);

const revealedControls = stepDomain("revealedControls", (step) =>
  activationsIn(step).flatMap(({ control }) => {
    const { after } = step;
    const isOpener = control.role !== "tab" && !isField(control) && after.nodes.has(control.id);
    if (!isOpener || !onlyAdds(step) || focusMoved(step) || isAnnounced(step)) return [];
    const region = changesOutside(step, control).shown.find(
      ({ controls, node }) => controls > 0 && !closest(after, node, ({ role }) => RESULT_ROLES.includes(role)),
    )?.node;
    const first = subtree(after, region).find((node) => node.tabbable && !isFocusGuard(node));
    return first && region !== undefined
      ? [{ control, region, first, distance: distanceOf(after, control, first) }]
      : [];
  }),
);

/** In Tab stops. Negative when the revealed control comes first. */
const distanceOf = (state: State, control: NodeFacts, revealed: NodeFacts): number =>
  compareOrder(state, control.id, revealed.id) < 0 ? stopsBetween(state, control.id, revealed.id) : -1;

const followsClosely = stateAtom("followsClosely", (_, distance: number) => distance >= 0 && distance < DISTANT_STOPS);

const holdsFocus = stateAtom("holdsFocus", (state, region: NodeId) => contains(state, region, state.focus?.node));

export const responseConnected = property({
  id: "response-connected",
  tier: "review",
  basis: "wcag",
  wcag: ["2.4.3"],
  pattern: "disclosure",
  title: "Revealed controls follow the control that revealed them",
  problem: "Revealed controls are far from what revealed them",
  severity: "moderate",
  causes: ["change", "handler"],
  harm: "The user presses Tab to get to what they have just opened, and goes somewhere else.",
  fix: "Put the revealed content straight after its control in the markup, or move focus into it.",
  appliesTo: revealedControls,
  // A portal's focus guards lead the next Tab into it, wherever its markup is.
  expects: ({ distance, region }) =>
    next(or(followsClosely(distance), implies(pressesTab(), next(holdsFocus(region))))),
  experiment: { next: (_, __, done) => inTurn(done, "Tab") },
  target: ({ control }) => control,
  explain: ({ control, first, distance }) =>
    `${capitalise(describe(control))} revealed ${describe(first)} ${distance < 0 ? "before it" : `${distance} stops after it`} in the Tab order, and neither focus nor the next Tab went there.`,
  yieldsTo: ["dialog-takes-focus"],
});

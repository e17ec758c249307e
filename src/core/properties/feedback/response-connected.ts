import { and, implies, next, or } from "../../ltl/formula.ts";
import { changesOutside, isAnnounced } from "../../model/effect.ts";
import { focusMoved, isFocusGuard, stopsBetween, tabStops } from "../../model/focus.ts";
import { activationsIn, counterpartOf, inTurn, pressesTab } from "../../model/keys.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { capitalise, describe, describeLayer } from "../../trace/describe.ts";
import { isPopup, layerOf } from "../../trace/layers.ts";
import { fromTemplate, labelOf } from "../../trace/locate.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { ITEM_ROLES, isField, MESSAGE_ROLES } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import { closest, compareOrder, contains, isShown, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** So many Tab stops away, the user will not come upon it by going on. */
const DISTANT_STOPS = 8;
/** A popup closes or is left behind once Tab has gone this far past its control. */
const STOPS_PAST_POPUP = 3;
/** A button may have others, such as Back or Cancel, between it and what it adds to. */
const NEIGHBOURING_STOPS = 2;

/** Items that join a list, and messages with a button, are results and not something that the user opened. */
const RESULT_ROLES = new Set([...ITEM_ROLES, ...MESSAGE_ROLES]);

const onlyAdds = (step: Transition): boolean => !step.viewReplaced && !step.hidden.some(({ controls }) => controls > 0);

interface Revealed {
  /** What was opened. Absent for items and fields that joined the page, to which nothing leads Tab. */
  region?: NodeId;
  first: NodeFacts;
}

function openedRegion(step: Transition, control: NodeFacts): Revealed | undefined {
  const { after } = step;
  if (!onlyAdds(step)) return undefined;
  const region = changesOutside(step, control).shown.find(
    ({ controls, node }) => controls > 0 && !closest(after, node, ({ role }) => RESULT_ROLES.has(role)),
  )?.node;
  const first = subtree(after, region).find((node) => node.tabbable && !isFocusGuard(node));
  return first && region !== undefined ? { region, first } : undefined;
}

/** The Tab stops that the step brought, without those that it only rendered again. */
function newStops({ before, after, shown }: Transition): NodeFacts[] {
  const alike = (state: State, stop: NodeFacts): NodeFacts[] =>
    fromTemplate(state, stop.signature).filter((node) => isShown(state, node.id) && labelOf(node) === labelOf(stop));
  return shown
    .flatMap(({ node }) => subtree(after, node))
    .filter((node) => node.tabbable && !isFocusGuard(node) && isShown(after, node.id))
    .filter((stop) => alike(after, stop).indexOf(stop) >= alike(before, stop).length);
}

/** More items of a list, or the fields of a form's next step, that have come just before the button. */
function addedBefore(step: Transition, control: NodeFacts): Revealed | undefined {
  const { before, after } = step;
  const stops = newStops(step).filter(
    ({ id }) => compareOrder(after, id, control.id) < 0 && !contains(after, id, control.id),
  );
  const [first, last] = [stops[0], stops.at(-1)];
  if (!first || !last || stopsBetween(after, last.id, control.id) > NEIGHBOURING_STOPS) return undefined;
  const isIn = (stop: NodeFacts, roles: ReadonlySet<string>): boolean =>
    closest(after, stop.id, ({ id, role }) => roles.has(role) && !contains(after, id, control.id)) !== undefined;
  if (isIn(first, MESSAGE_ROLES)) return undefined;
  // A pager or a carousel swaps items too, and its user expects to stay on it.
  const isNextStep = stops.some((stop) => isField(stop) && !isIn(stop, RESULT_ROLES));
  const onlyGrows = tabStops(after).length - tabStops(before).length >= stops.length;
  return isNextStep || onlyGrows ? { first } : undefined;
}

const revealedControls = stepDomain("revealedControls", (step) =>
  activationsIn(step).flatMap(({ control: pressed }) => {
    const control = counterpartOf(step, pressed);
    if (!control || control.role === "tab" || isField(control) || isAnnounced(step)) return [];
    const keepsFocus = control.id === pressed.id ? !focusMoved(step) : step.after.focus?.node === control.id;
    const revealed = keepsFocus ? (openedRegion(step, control) ?? addedBefore(step, control)) : undefined;
    return revealed
      ? [
          {
            control: pressed,
            region: revealed.region,
            first: revealed.first,
            distance: distanceOf(step.after, control, revealed.first),
          },
        ]
      : [];
  }),
);

/** In Tab stops. Negative when the revealed control comes first. */
const distanceOf = (state: State, control: NodeFacts, revealed: NodeFacts): number =>
  compareOrder(state, control.id, revealed.id) < 0 ? stopsBetween(state, control.id, revealed.id) : -1;

const followsClosely = stateAtom("followsClosely", (state, first: NodeFacts, distance: number) => {
  const isInPopup = state.via?.opened.some((layer) => layer === layerOf(state, first.id));
  return distance >= 0 && distance < (isInPopup ? STOPS_PAST_POPUP : DISTANT_STOPS);
});

const wasOpened = stateAtom("wasOpened", (_, region: NodeId | undefined) => region !== undefined);

const holdsFocus = stateAtom("holdsFocus", (state, region: NodeId | undefined) =>
  contains(state, region, state.focus?.node),
);

function describeWithPopup(state: State, node: NodeFacts): string {
  const layer = layerOf(state, node.id);
  return layer && isPopup(layer) ? `${describeLayer(layer)}, with ${describe(node)}` : describe(node);
}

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
  fix: "Put the revealed content straight after its control in the markup, or move focus to the first of the new controls.",
  appliesTo: revealedControls,
  // A portal's focus guards lead the next Tab into it, wherever its markup is.
  expects: ({ first, distance, region }) =>
    next(or(followsClosely(first, distance), and(wasOpened(region), implies(pressesTab(), next(holdsFocus(region)))))),
  experiment: { next: (_, __, done) => inTurn(done, "Tab") },
  target: ({ control }) => control,
  explain: ({ control, first, distance }, { before }) =>
    `${capitalise(describe(control))} revealed ${describeWithPopup(before, first)} ${distance < 0 ? "before it" : `${distance} stops after it`} in the Tab order, and neither focus nor the next Tab went there.`,
  yieldsTo: ["dialog-takes-focus"],
});

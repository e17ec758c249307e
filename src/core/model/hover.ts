/** The controls that hovering shows, and the ways in which keys might show them too. */

import { not, type Variable, weakUntil } from "../ltl/formula.ts";
import type { Action, Locator } from "../trace/action.ts";
import { fromTemplate, locate, locatorOf } from "../trace/locate.ts";
import type { NodeFacts } from "../trace/node.ts";
import { isControl } from "../trace/roles.ts";
import type { State, Transition } from "../trace/state.ts";
import { commonAncestor, compareOrder, contains, isRendered, isShown, nodeAt, subtree } from "../trace/tree.ts";
import { tabStops } from "./focus.ts";
import { isProbe } from "./keys.ts";
import { type Formula, stateAtom } from "./vocabulary.ts";
import { isBoundary } from "./widgets.ts";

export interface Hovered {
  revealed: NodeFacts;
  /** The Tab stop beside it, whose focus may show it too. */
  stop?: Locator;
  /** A control beside it, or one that names its region, is there to open something. */
  hasOpener: boolean;
  /** A key may do the same by another control, which only a person can tell. */
  isInDoubt: boolean;
}

export const opensSomething = ({ states }: NodeFacts): boolean => Boolean(states.expanded ?? states.haspopup);

/** What hovering the element showed. A Tab stop that was only transparent is within reach already. */
export function hoveredBy({ before, after, shown }: Transition, element: NodeFacts): Hovered | undefined {
  const wasStop = ({ id }: NodeFacts): boolean => isRendered(before, id) && nodeAt(before, id)?.tabbable === true;
  const controls = shown
    .flatMap(({ node }) => subtree(after, node))
    .filter((node) => isControl(node) && isShown(after, node.id) && !wasStop(node) && !node.states.disabled);
  const revealed = controls.find(({ name }) => name !== "") ?? controls[0];
  if (!revealed) return undefined;
  const shared = commonAncestor(after, element.id, revealed.id);
  const around = subtree(before, shared && !isBoundary(shared) ? shared.id : element.id).filter(({ id }) =>
    isRendered(before, id),
  );
  const stops = around.filter(({ tabbable }) => tabbable);
  const stop = stops.findLast(({ id }) => compareOrder(after, id, revealed.id) < 0) ?? stops[0];
  const namesItsRegion = (node: NodeFacts): boolean =>
    node.controls?.some((id) => contains(after, id, revealed.id)) === true;
  return {
    revealed,
    stop: stop && locatorOf(before, stop),
    hasOpener: stops.some(opensSomething) || tabStops(before).some(namesItsRegion),
    isInDoubt:
      stops.some(({ role }) => role === "button") ||
      (revealed.focusable === true && !revealed.tabbable) ||
      tabStops(before).some(({ name }) => name !== "" && name === revealed.name),
  };
}

/** The focus that is still to be tried. */
export function nextFocus(state: State, hovered: Hovered | undefined): Action | undefined {
  const stop = hovered?.stop && locate(state, hovered.stop);
  return hovered?.stop && stop && stop.id !== state.focus?.node ? { focus: hovered.stop } : undefined;
}

const focusTried = stateAtom("focusTried", (state, hovered: Hovered | undefined) => !nextFocus(state, hovered));

const shownByFocus = stateAtom("shownByFocus", (state, hovered: Hovered | undefined) => {
  if (!hovered || !state.via || isProbe(state.via) || nextFocus(state, hovered)) return false;
  const { signature, name } = hovered.revealed;
  return fromTemplate(state, signature).some((node) => node.name === name && isRendered(state, node.id));
});

/** It waits for focus to come beside the control, and fails at once where no Tab stop is there. */
export const showsOnFocusToo = (hovered: Variable<Hovered | undefined>): Formula =>
  weakUntil(not(focusTried(hovered)), shownByFocus(hovered));

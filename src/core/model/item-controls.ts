/** The controls in a row or a card that have a job of their own, so that none of them stands in for a click on it. */
import type { NodeFacts } from "../trace/node.ts";
import { ITEM_ROLES, isControl } from "../trace/roles.ts";
import type { State, Transition } from "../trace/state.ts";
import { descendants, isShown } from "../trace/tree.ts";
import { changesOutside, changesUrl, hasSideEffect, leavesPage, mayBeAnnounced } from "./effect.ts";
import { isTooltip } from "./layers.ts";

export const isItem = (node: NodeFacts): boolean => node.delegatesClick === true || ITEM_ROLES.has(node.role);

/** A switch, a toggle button such as a star, or a button that deletes. A menu may hold anything. */
const changesItem = ({ role, states, risk }: NodeFacts): boolean =>
  role === "switch" || (role === "button" && !states.haspopup && (states.pressed !== undefined || risk === "delete"));

/** It selects, marks or deletes the item, and does not open it. */
export const hasOwnJob = (control: NodeFacts): boolean => control.role === "checkbox" || changesItem(control);

export const holdsChanger = (state: State, item: NodeFacts): boolean =>
  descendants(state, item.id).some((inner) => isControl(inner) && changesItem(inner));

/** The click leads to another address or opens a layer, or it shows content without a write or a status message. */
export const opensItem = (click: Transition, item: NodeFacts): boolean =>
  changesUrl(click) ||
  leavesPage(click) ||
  !click.opened.every(isTooltip) ||
  (isShown(click.after, item.id) &&
    changesOutside(click, item).shown.length > 0 &&
    !mayBeAnnounced(click) &&
    !hasSideEffect(click, "blocked-write"));

export const OWN_JOBS = "The controls in it do other things.";

/** Controls that show their state by style alone, as the stars of a rating or the swatches of a palette do. */
import { eventsOf } from "../trace/change.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import { isComposite, isField, takesText } from "../trace/roles.ts";
import type { State, Transition } from "../trace/state.ts";
import {
  compareOrder,
  contains,
  descendants,
  holdsTabStop,
  isExposed,
  isShown,
  lineage,
  nodeAt,
  subtree,
} from "../trace/tree.ts";
import { tabStops } from "./focus.ts";
import { enclosing, isBoundary } from "./widgets.ts";

/**
 * The smallest box that holds the clickable element and another like it, or else the element. Nothing if that box has a
 * Tab stop, whose keys may make the same choice.
 */
export function boxOfChoices(state: State, id: NodeId): NodeFacts | undefined {
  const element = nodeAt(state, id);
  if (!element?.suggestsClick || element.focusable) return undefined;
  // A box that listens for its choices is judged through them.
  if (descendants(state, id).some(({ suggestsClick }) => suggestsClick)) return undefined;
  const isAlike = (other: NodeFacts): boolean =>
    other.id !== id && other.place === element.place && other.suggestsClick === true && isShown(state, other.id);
  const box = enclosing(state, element).find((each) => subtree(state, each.id).some(isAlike)) ?? element;
  return holdsTabStop(state, box.id) ? undefined : box;
}

/**
 * The click left that box looking different, and restyled nothing else but what lost or gained focus. The dots of a
 * carousel also move its slides, which other controls may do too.
 */
export function restylesChoices({ before, after, observation }: Transition, element: NodeFacts): boolean {
  const box = observation.looksChanged && boxOfChoices(before, element.id);
  if (!box) return false;
  // A click puts focus on a box round its target, such as the page's main part, if that can take it.
  const followsFocus = (node: NodeId): boolean =>
    [before.focus?.node, after.focus?.node].some((focus) =>
      contains(after, focus, box.id) ? node === focus : contains(after, focus, node),
    );
  return eventsOf(observation, "restyle").every(({ node }) => contains(after, box.id, node) || followsFocus(node));
}

/** It is one of several like elements, and no lone one. */
export const isOneOfChoices = (state: State, { id }: NodeFacts): boolean => boxOfChoices(state, id)?.id !== id;

/** It is no link, takes no free text and sends no form. */
const mayChoose = (stop: NodeFacts): boolean =>
  stop.role === "button"
    ? !stop.submits
    : isComposite(stop) || /^(spinbutton|combobox)$/.test(stop.role) || (isField(stop) && !takesText(stop));

/**
 * The Tab stop just before or after the element's choices may make the same choice. It shares a part of the page with
 * them, or they are hidden from screen readers, as a picture of another control's value is.
 */
export function hasChooserBeside(state: State, element: NodeFacts): boolean {
  const stops = tabStops(state).toSorted((a, b) => compareOrder(state, a.id, b.id));
  const beside = [
    stops.findLast(({ id }) => compareOrder(state, id, element.id) < 0),
    stops.find(({ id }) => compareOrder(state, id, element.id) > 0),
  ];
  const boundary = lineage(state, element.parent).find(isBoundary);
  const isWholePage = /^(body|main)$/.test(boundary?.tag ?? "") && isExposed(state, element.id);
  const part = isWholePage ? enclosing(state, element).at(-1) : boundary;
  return beside.some((stop) => stop !== undefined && mayChoose(stop) && contains(state, part?.id, stop.id));
}

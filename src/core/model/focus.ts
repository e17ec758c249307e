/** Where focus is, and where it could be. */

import { isInFront, isInside, type OpenLayer } from "../trace/layers.ts";
import { type Remembered, sameElement, successor } from "../trace/locate.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import { isEmptyBox } from "../trace/roles.ts";
import { focused, type State, type Transition } from "../trace/state.ts";
import { allNodes, compareOrder, contains, isDisabled, isExposed, perVersion, subtree } from "../trace/tree.ts";
import { stateAtom } from "./vocabulary.ts";
import { areOfOneField, wraps } from "./widgets.ts";

/** An empty, nameless stop that exists to catch focus and pass it on. */
export const isFocusGuard = (node: NodeFacts): boolean => isEmptyBox(node) && !node.suggestsClick;

const tabbables = perVersion((tree) => allNodes(tree).filter((node) => node.tabbable && isExposed(tree, node.id)));

/** What the markup makes a Tab stop, in reading order. A script may send Tab elsewhere. */
export const tabStops = (state: State): NodeFacts[] =>
  tabbables(state).filter((node) => !isFocusGuard(node) && isInFront(state, node.id));

export function stopsBetween(state: State, a: NodeId, b: NodeId): number {
  const stops = tabStops(state);
  const rank = (id: NodeId): number => {
    let [low, high] = [0, stops.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compareOrder(state, (stops[middle] as NodeFacts).id, id) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return Math.max(Math.abs(rank(a) - rank(b)) - 1, 0);
}

export const hasExposedFocus = (state: State): boolean => isExposed(state, state.focus?.node);

/** When a frame's document loses focus, the frame is all that the page around it still sees. */
export const fellToFrame = ({ before, after }: Transition): boolean =>
  focused(after)?.tag === "iframe" &&
  after.focus?.node !== before.focus?.node &&
  contains(before, after.focus?.node, before.focus?.node);

export const exposedFocus = stateAtom("exposedFocus", hasExposedFocus);

function isOnWrapperOf(state: State, layer: OpenLayer): boolean {
  const focus = state.focus?.node;
  const isOfPage = (node: NodeFacts): boolean =>
    node.id !== focus && node.focusable === true && !isFocusGuard(node) && !isInside(state, layer, node.id);
  return contains(state, focus, layer.wrapper) && !subtree(state, focus).some(isOfPage);
}

export const focusInside = stateAtom("focusInside", (state, layer: OpenLayer) => {
  const from = state.layers.findIndex(({ node }) => node === layer.node);
  const layers = [layer, ...state.layers.slice(Math.max(from, 0))];
  return layers.some((each) => isInside(state, each, state.focus?.node)) || isOnWrapperOf(state, layer);
});

/** Focus, or the active descendant, is on another element than before. */
export function focusMoved({ before, after }: Transition): boolean {
  const [from, to] = [focused(before), focused(after)];
  if (!from || !to) return from !== to;
  if (from.id === to.id) return from.active !== to.active;
  return !sameElement(after, from, to);
}

export const isAvailable = stateAtom("isAvailable", (state, invoker: Remembered) => {
  const node = successor(state, invoker);
  if (!node?.focusable || node.unseen || node.faint) return false;
  return !isDisabled(state, node.id) && isInFront(state, node.id);
});

export const hasFocus = stateAtom("hasFocus", (state, invoker: Remembered) => {
  const [node, focus] = [successor(state, invoker), focused(state)];
  if (!node || !focus) return false;
  return contains(state, node.id, focus.id) || wraps(state, focus, node) || areOfOneField(state, node, focus);
});

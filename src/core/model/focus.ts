/** Where focus is, and where it could be. */
import { isInFront, isInside, type OpenLayer } from "../trace/layers.ts";
import { type Remembered, successor } from "../trace/locate.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import { isField } from "../trace/roles.ts";
import { focused, type State, type Transition } from "../trace/state.ts";
import {
  allNodes,
  compareOrder,
  contains,
  isDisabled,
  isExposed,
  lineage,
  perVersion,
  subtree,
} from "../trace/tree.ts";
import { stateAtom } from "./vocabulary.ts";

export const isEmptyBox = ({ role, children, name, text, tag }: NodeFacts): boolean =>
  (role === "generic" || role === "none") && children.length === 0 && !name && !text && tag !== "iframe";

/** An empty, nameless stop that exists to catch focus and pass it on. */
export const isFocusGuard = (node: NodeFacts): boolean => isEmptyBox(node) && !node.suggestsClick;

const tabbables = perVersion((tree) => allNodes(tree).filter((node) => node.tabbable && isExposed(tree, node.id)));

/** What the markup makes a Tab stop, in reading order. Scripts can differ: real keys are the truth. */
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

/** Focus is on something else than before. A re-rendered twin of the same control is not something else. */
export function focusMoved({ before, after }: Transition): boolean {
  const [from, to] = [focused(before), focused(after)];
  if (!from || !to) return from !== to;
  if (from.id === to.id) return from.active !== to.active;
  return after.nodes.has(from.id) || from.signature !== to.signature || from.name !== to.name;
}

/** Parts of one field share a wrapper this close to them. */
const FIELD_HEIGHT = 3;

/** A field and its own button, say: they share a close wrapper that is no form, landmark or dialog. */
export function areOfOneField(state: State, a: NodeFacts, b: NodeFacts): boolean {
  if (!isField(a) && !isField(b)) return false;
  const wrapper = lineage(state, a.parent)
    .slice(0, FIELD_HEIGHT)
    .find(({ id }) => contains(state, id, b.id));
  if (!wrapper || /^(body|form|main|dialog|fieldset)$/.test(wrapper.tag) || /dialog$/.test(wrapper.role)) return false;
  return lineage(state, b.parent)
    .slice(0, FIELD_HEIGHT + 1)
    .includes(wrapper);
}

export const isAvailable = stateAtom("isAvailable", (state, invoker: Remembered) => {
  const node = successor(state, invoker);
  if (!node?.focusable || node.unseen || node.faint) return false;
  return !isDisabled(state, node.id) && isInFront(state, node.id);
});

export const hasFocus = stateAtom("hasFocus", (state, invoker: Remembered) => {
  const [node, focus] = [successor(state, invoker), focused(state)];
  if (!node || !focus) return false;
  return contains(state, node.id, focus.id) || focus.id === node.parent || areOfOneField(state, node, focus);
});

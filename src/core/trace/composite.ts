/** Widgets whose items are reached by arrows. */
import type { NodeFacts, NodeId } from "./node.ts";
import { COMPOSITE_ITEMS, isComposite, isDialog, isGrid } from "./roles.ts";
import { closest, descendants, isRendered, nodeAt, nodesAt, subtree, type Tree } from "./tree.ts";

/** The nearest composite at or above the node. A dialog inside one starts afresh. */
export function compositeOf(tree: Tree, id: NodeId | undefined): NodeFacts | undefined {
  const found = closest(tree, id, (node) => isComposite(node) || isDialog(node));
  return found && isComposite(found) ? found : undefined;
}

/** In reading order, less those of composites inside it. A toolbar's radio groups are part of the toolbar. */
export function itemsOf(tree: Tree, widget: NodeFacts): NodeFacts[] {
  const roles = COMPOSITE_ITEMS[widget.role];
  const enter = (node: NodeFacts): boolean =>
    node.hides !== "inert" && (!isComposite(node) || (widget.role === "toolbar" && node.role === "radiogroup"));
  const owned = nodesAt(tree, widget.owns).flatMap((node) => subtree(tree, node.id));
  return [...new Set([...descendants(tree, widget.id, enter), ...owned])].filter(
    (node) => roles?.has(node.role) && isRendered(tree, node.id) && !node.hides,
  );
}

/** A virtual list reuses its rows in any order, and numbers them. The numbers of different groups or levels do not compare. */
export function inListOrder(tree: Tree, items: NodeFacts[]): NodeFacts[] {
  const position = ({ states }: NodeFacts): number => Number(states.posinset);
  const setOf = ({ parent, states }: NodeFacts): string =>
    `${closest(tree, parent, ({ role }) => role === "group")?.id} ${states.level} ${states.setsize}`;
  const isNumbered = items.every(position) && new Set(items.map(position)).size === items.length;
  const isOneSet = isNumbered && new Set(items.map(setOf)).size === 1;
  return isOneSet ? items.toSorted((a, b) => position(a) - position(b)) : items;
}

/** The item of the widget that is or holds the node. */
export function itemAt(tree: Tree, widget: NodeFacts, id: NodeId | undefined): NodeFacts | undefined {
  const found = closest(tree, id, (node) => node.id === widget.id || COMPOSITE_ITEMS[widget.role]?.has(node.role));
  return found?.id === widget.id ? undefined : found;
}

/** What has focus or, where that names an active descendant that exists, the descendant. */
export function activeItem(tree: Tree, focus: NodeId | undefined): NodeFacts | undefined {
  const focused = nodeAt(tree, focus);
  return nodeAt(tree, focused?.active) ?? focused;
}

export interface Axis {
  forward: string;
  backward: string;
}

export const VERTICAL: Axis = { forward: "ArrowDown", backward: "ArrowUp" };

export const horizontalIn = ({ rtl }: NodeFacts): Axis =>
  rtl ? { forward: "ArrowLeft", backward: "ArrowRight" } : { forward: "ArrowRight", backward: "ArrowLeft" };

const HORIZONTAL_BY_DEFAULT = ["tablist", "menubar", "toolbar"];

/** The arrows that the APG gives the widget, the usual pair first. */
export function axesOf(widget: NodeFacts): [Axis, ...Axis[]] {
  if (isGrid(widget)) return [VERTICAL, horizontalIn(widget)];
  const { orientation = HORIZONTAL_BY_DEFAULT.includes(widget.role) ? "horizontal" : "vertical" } = widget.states;
  return [orientation === "horizontal" ? horizontalIn(widget) : VERTICAL];
}

/** Queries over the nodes of one moment. */
import type { Map as PersistentMap } from "immutable";
import type { NodeFacts, NodeId } from "./node.ts";
import type { Layer } from "./observation.ts";

export type Nodes = PersistentMap<NodeId, NodeFacts>;

export interface Tree {
  nodes: Nodes;
  root?: NodeId;
  layers: readonly Layer[];
}

export const nodeAt = (tree: Tree, id: NodeId | null | undefined): NodeFacts | undefined =>
  id === undefined || id === null ? undefined : tree.nodes.get(id);

export const nodesAt = (tree: Tree, ids: readonly NodeId[] = []): NodeFacts[] =>
  ids.flatMap((id) => tree.nodes.get(id) ?? []);

/** The node itself, or its nearest ancestor, that passes the test. */
export function closest(tree: Tree, id: NodeId | undefined, test: (node: NodeFacts) => unknown): NodeFacts | undefined {
  for (let node = nodeAt(tree, id); node; node = nodeAt(tree, node.parent)) if (test(node)) return node;
  return undefined;
}

/** The node and its ancestors, innermost first. */
export function lineage(tree: Tree, id: NodeId | undefined): NodeFacts[] {
  const line: NodeFacts[] = [];
  for (let node = nodeAt(tree, id); node; node = nodeAt(tree, node.parent)) line.push(node);
  return line;
}

export const contains = (tree: Tree, outer: NodeId | undefined, inner: NodeId | undefined): boolean =>
  outer !== undefined && closest(tree, inner, ({ id }) => id === outer) !== undefined;

/** In reading order, without the node itself. `enter` keeps the walk out of subtrees. */
export function descendants(tree: Tree, id: NodeId | undefined, enter?: (node: NodeFacts) => boolean): NodeFacts[] {
  const found: NodeFacts[] = [];
  const stack = nodeAt(tree, id)?.children.toReversed() ?? [];
  for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
    const node = tree.nodes.get(next);
    if (!node) continue;
    found.push(node);
    if (enter?.(node) === false) continue;
    for (let i = node.children.length - 1; i >= 0; i--) stack.push(node.children[i] as NodeId);
  }
  return found;
}

export const subtree = (tree: Tree, id: NodeId | undefined): NodeFacts[] => {
  const node = nodeAt(tree, id);
  return node ? [node, ...descendants(tree, id)] : [];
};

/** Computes once for each version of the nodes. Most steps change none. */
export function perVersion<R>(compute: (tree: Tree) => R): (tree: Tree) => R {
  const known = new WeakMap<Nodes, R>();
  return (tree) => {
    if (!known.has(tree.nodes)) known.set(tree.nodes, compute(tree));
    return known.get(tree.nodes) as R;
  };
}

export const allNodes = perVersion((tree) => subtree(tree, tree.root));

/** Negative when `a` is read before `b`. An ancestor comes before what it holds. */
export function compareOrder(tree: Tree, a: NodeId, b: NodeId): number {
  const [left, right] = [lineage(tree, a).reverse(), lineage(tree, b).reverse()];
  const fork = left.findIndex((node, depth) => node !== right[depth]);
  const [siblings, mine, theirs] = [left[fork - 1]?.children, left[fork], right[fork]];
  if (!siblings || !mine || !theirs) return left.length - right.length;
  return siblings.indexOf(mine.id) - siblings.indexOf(theirs.id);
}

export function commonAncestor(tree: Tree, a: NodeId, b: NodeId): NodeFacts | undefined {
  const above = new Set(lineage(tree, a));
  return closest(tree, b, (node) => above.has(node));
}

export const isRendered = (tree: Tree, id: NodeId | null | undefined): boolean => {
  const node = nodeAt(tree, id);
  return node !== undefined && node.unseen !== "invisible";
};

export const isShown = (tree: Tree, id: NodeId | null | undefined): boolean => {
  const node = nodeAt(tree, id);
  return node !== undefined && node.unseen === undefined;
};

/** The `<iframe>` whose document holds the node. */
export const frameOf = (tree: Tree, id: NodeId | undefined): NodeFacts | undefined =>
  closest(tree, nodeAt(tree, id)?.parent, ({ tag }) => tag === "iframe");

/** Rendered and in the accessibility tree. */
export function isExposed(tree: Tree, id: NodeId | null | undefined): boolean {
  if (id === null || !isRendered(tree, id)) return false;
  const modal = tree.layers.findLast((layer) => layer.native)?.node;
  // A native modal escapes the inertness of its ancestors, and makes all else inert.
  const decider = closest(tree, id, (node) => node.hides ?? node.id === modal);
  return decider ? decider.hides === undefined : modal === undefined;
}

/** The link or button that stands for an item which takes no focus itself, as the link in `<li role="menuitem">` does. */
export function innerControlOf(tree: Tree, item: NodeFacts | undefined): NodeFacts | undefined {
  if (!item?.name || item.focusable || !/^(menuitem.*|treeitem|tab|option)$/.test(item.role)) return undefined;
  const isOwnPart = ({ role }: NodeFacts): boolean => role !== "group" && role !== "menu";
  return descendants(tree, item.id, isOwnPart).find(
    ({ role, name }) => /^(link|button)$/.test(role) && name === item.name,
  );
}

/** `aria-disabled` and a disabled fieldset reach down to the controls inside. An item is disabled with its inner control. */
export function isDisabled(tree: Tree, id: NodeId): boolean {
  const inner = innerControlOf(tree, nodeAt(tree, id));
  return closest(tree, inner ? inner.id : id, ({ states }) => states.disabled === "true") !== undefined;
}

export const holdsTabStop = (tree: Tree, id: NodeId): boolean => subtree(tree, id).some(({ tabbable }) => tabbable);

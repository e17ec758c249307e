/** The history of layers: who opened each. */
import { type Action, isTab } from "./action.ts";
import { type Remembered, remember } from "./locate.ts";
import type { NodeFacts, NodeId } from "./node.ts";
import type { Layer } from "./observation.ts";
import { contains, nodeAt, type Tree } from "./tree.ts";

export interface OpenLayer extends Layer {
  /** The layer's node when it opened, so that it can be named after it has gone. */
  facts: NodeFacts;
  invoker?: Remembered;
  /** `focus`: it came with Tab, as a tooltip does. `itself`: with the page, or with no action. */
  openedBy: "key" | "focus" | "pointer" | "itself";
}

export interface Layered extends Tree {
  layers: readonly OpenLayer[];
}

export const isPopup = (layer: Layer): boolean => layer.kind !== "modal" && layer.kind !== "veil";

export const topModal = (tree: Layered): OpenLayer | undefined => tree.layers.findLast(({ kind }) => kind === "modal");

export const isInside = (tree: Tree, layer: Layer, id: NodeId | undefined): boolean =>
  contains(tree, layer.wrapper, id) || contains(tree, layer.node, id);

/** The topmost layer that holds the node. */
export const layerOf = (tree: Layered, id: NodeId | undefined): OpenLayer | undefined =>
  tree.layers.findLast((layer) => isInside(tree, layer, id));

/** Not behind a modal: in the topmost one, or in a layer above it. */
export function isInFront(tree: Layered, id: NodeId | undefined): boolean {
  const modal = tree.layers.findLastIndex(({ kind }) => kind === "modal");
  return modal < 0 || tree.layers.slice(modal).some((layer) => isInside(tree, layer, id));
}

function causeOf(action: Action): OpenLayer["openedBy"] {
  if (isTab(action) || "focus" in action) return "focus";
  if ("probe" in action || ("pointer" in action && action.pointer === "click")) return "pointer";
  return "load" in action || "wait" in action || "back" in action ? "itself" : "key";
}

export interface LayerChange {
  layers: OpenLayer[];
  opened: OpenLayer[];
  closed: OpenLayer[];
}

export function followLayers(
  before: Layered,
  action: Action,
  after: Tree,
  focus: { before?: NodeId; after?: NodeId },
): LayerChange {
  const isSame = (a: Layer, b: Layer): boolean =>
    (a.node === b.node || a.wrapper === b.wrapper) && (a.kind === "veil") === (b.kind === "veil");
  const closed = before.layers.filter((old) => !after.layers.some((layer) => isSame(old, layer)));
  const openedBy = causeOf(action);

  const invokerOfNew = (): Remembered | undefined => {
    if (openedBy === "focus") {
      const focused = nodeAt(after, focus.after);
      return focused && remember(after, focused);
    }
    // An item of a menu that has closed, or a button of a dialog that was replaced, passes its own invoker on.
    let invoker = nodeAt(before, focus.before);
    let inherited: Remembered | undefined;
    for (const layer of closed.toReversed()) {
      if (!isInside(before, layer, invoker?.id) && (invoker || layer.kind === "tooltip")) continue;
      inherited = layer.invoker;
      invoker = inherited?.node;
    }
    return inherited ?? (invoker && openedBy === "key" ? remember(before, invoker) : undefined);
  };

  const opened: OpenLayer[] = [];
  const layers = after.layers.flatMap((layer) => {
    const facts = nodeAt(after, layer.node);
    if (!facts) return [];
    const old = before.layers.find((candidate) => isSame(candidate, layer));
    const open = { ...layer, facts, invoker: old ? old.invoker : invokerOfNew(), openedBy: old?.openedBy ?? openedBy };
    // Consent banners call themselves modal and leave the page in use.
    if (open.kind === "modal" && open.openedBy === "itself" && !layer.blocks) open.kind = "dialog";
    if (!old || (old.kind !== "modal" && open.kind === "modal")) opened.push(open);
    return [open];
  });
  return { layers, opened, closed };
}

/** The history of layers: who opened each. */
import { type Action, isActivation, keyOf, movesFocus } from "./action.ts";
import { type Remembered, remember } from "./locate.ts";
import type { NodeFacts, NodeId } from "./node.ts";
import type { Layer } from "./observation.ts";
import { isEmptyBox, takesText } from "./roles.ts";
import {
  allNodes,
  closest,
  contains,
  frameOf,
  isExposed,
  isRendered,
  isShown,
  nodeAt,
  subtree,
  type Tree,
} from "./tree.ts";

export interface OpenLayer extends Layer {
  /** The layer's node when it opened, so that it can be named after it has gone. */
  facts: NodeFacts;
  invoker?: Remembered;
  /** `focus`: it came with Tab, as a tooltip does. `itself`: with the page, with no action, or with a selection. */
  openedBy: "key" | "focus" | "pointer" | "itself";
  /** The key that was pressed on the invoker. A screen reader's activation counts as Enter. */
  openingKey?: string;
  /** The names of the options that were selected when it opened. */
  preselected: string[];
}

export interface Layered extends Tree {
  layers: readonly OpenLayer[];
}

/** It blocks the page and has nothing to operate. Traces store this kind as "veil". */
export const isLoadingOverlay = ({ kind }: Layer): boolean => kind === "veil";

export const isPopup = (layer: Layer): boolean => layer.kind !== "modal" && !isLoadingOverlay(layer);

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
  if (movesFocus(action)) return "focus";
  if ("condition" in action) return action.condition === "hover" ? "pointer" : "itself";
  if ("probe" in action || ("pointer" in action && action.pointer === "click")) return "pointer";
  return "load" in action || "wait" in action || "idle" in action || "back" in action ? "itself" : "key";
}

export interface LayerChange {
  layers: OpenLayer[];
  opened: OpenLayer[];
  closed: OpenLayer[];
}

export const isSameLayer = (a: Layer, b: Layer): boolean =>
  (a.node === b.node || a.wrapper === b.wrapper) && isLoadingOverlay(a) === isLoadingOverlay(b);

type Origin = Pick<OpenLayer, "invoker" | "openingKey">;

const originOf = ({ invoker, openingKey }: OpenLayer): Origin => ({ invoker, openingKey });

/** When the control that opened a layer was in one that has closed, the closed layer's invoker takes its place. */
function passedOn(before: Layered, closed: OpenLayer[], control: NodeId | undefined): Origin | undefined {
  let inherited: Origin | undefined;
  let holder = control;
  for (const layer of closed.toReversed()) {
    const heldIt = holder === undefined ? layer.kind !== "tooltip" : isInside(before, layer, holder);
    if (!heldIt) continue;
    inherited = originOf(layer);
    holder = layer.invoker?.node.id;
  }
  return inherited?.invoker && inherited;
}

const rememberAt = (tree: Tree, id: NodeId | undefined): Remembered | undefined => {
  const node = nodeAt(tree, id);
  return node && remember(tree, node);
};

const selectedIn = (tree: Tree, layer: Layer): string[] =>
  subtree(tree, layer.node).flatMap(({ states, name }) => (states.selected === "true" ? [name] : []));

/** The user goes on typing in a field while its calendar or list is open. Enter in a plain field submits instead. */
function keepsFieldInUse(tree: Tree, layer: Layer, action: Action, focus: NodeId | undefined): boolean {
  const field = nodeAt(tree, focus);
  if (!field || isInside(tree, layer, focus)) return false;
  return field.role === "combobox" || (takesText(field) && !isActivation(action));
}

/** The page has Tab stops outside its modals, and all are inert. The empty stops that catch focus do not count. */
function isPageInert(tree: Tree): boolean {
  const isInModal = ({ id }: NodeFacts): boolean =>
    tree.layers.some((layer) => layer.kind === "modal" && isInside(tree, layer, id));
  const isOfPage = (node: NodeFacts): boolean =>
    node.tabbable === true && isRendered(tree, node.id) && !isEmptyBox(node) && !isInModal(node);
  const isInert = ({ id }: NodeFacts): boolean => closest(tree, id, ({ hides }) => hides === "inert") !== undefined;
  const nodes = allNodes(tree);
  return nodes.every((node) => !isOfPage(node) || isInert(node)) && nodes.some(isOfPage);
}

/** Consent banners and the calendars of date fields call themselves modal, and leave the page in use. */
const kindOf = (tree: Tree, { kind, blocks }: Layer, leavesPageInUse: boolean): Layer["kind"] =>
  kind === "modal" && !blocks && leavesPageInUse && !isPageInert(tree) ? "dialog" : kind;

/**
 * The action ticked or cleared boxes other than its own control, as "Select all" does. What it shows belongs to the
 * selection. One box that nobody sees only keeps a panel's state for its styles.
 */
export function ticksOthers(before: Tree, after: Tree, control: NodeId | undefined): boolean {
  const isTicked = ({ id, role, states }: NodeFacts): boolean =>
    role === "checkbox" && isExposed(before, id) && nodeAt(before, id)?.states.checked !== states.checked;
  const boxes = allNodes(after).filter((node) => isTicked(node) && !contains(after, control, node.id));
  return boxes.length > 1 || boxes.some(({ unseen, faint }) => !unseen && !faint);
}

export function followLayers(
  before: Layered,
  action: Action,
  after: Tree,
  focus: { before?: NodeId; after?: NodeId },
): LayerChange {
  const gone = before.layers.filter((old) => !after.layers.some((layer) => isSameLayer(old, layer)));
  const openedBy = causeOf(action);

  function origin(): Origin {
    if (openedBy === "focus") return { invoker: rememberAt(after, focus.after) };
    const openingKey = keyOf(action) ?? (isActivation(action) ? "Enter" : undefined);
    const own = openedBy === "key" ? { invoker: rememberAt(before, focus.before), openingKey } : {};
    return passedOn(before, gone, focus.before) ?? own;
  }

  function begin(layer: Layer, facts: NodeFacts): OpenLayer {
    // A frame's layers are known only from when focus enters it.
    const frame = isShown(before, layer.node) ? frameOf(after, layer.node) : undefined;
    const wasOpen = frame !== undefined && movesFocus(action) && !contains(before, frame.id, focus.before);
    const leavesPageInUse = wasOpen || openedBy === "itself" || keepsFieldInUse(after, layer, action, focus.after);
    const isOfSelection = layer.kind === "other" && isActivation(action) && ticksOthers(before, after, focus.before);
    return {
      ...layer,
      kind: kindOf(after, layer, leavesPageInUse),
      facts,
      ...(wasOpen || isOfSelection ? { openedBy: "itself" } : { ...origin(), openedBy }),
      preselected: selectedIn(after, layer),
    };
  }

  const originNow = (layer: OpenLayer): Origin =>
    (layer.invoker && passedOn(before, gone, layer.invoker.node.id)) ?? originOf(layer);

  function carryOn(old: OpenLayer, layer: Layer, facts: NodeFacts): OpenLayer {
    const kind = kindOf(after, layer, old.kind === "dialog");
    return { ...layer, kind, facts, ...originNow(old), openedBy: old.openedBy, preselected: old.preselected };
  }

  const opened: OpenLayer[] = [];
  const layers = after.layers.flatMap((layer) => {
    const facts = nodeAt(after, layer.node);
    if (!facts) return [];
    const old = before.layers.find((candidate) => isSameLayer(candidate, layer));
    const open = old ? carryOn(old, layer, facts) : begin(layer, facts);
    if (!old || (old.kind !== "modal" && open.kind === "modal")) opened.push(open);
    return [open];
  });
  const closed = gone.map((layer) => (layer.kind === "modal" ? { ...layer, ...originNow(layer) } : layer));
  return { layers, opened, closed };
}

/** The widget that an element belongs to. It goes by what a box holds, never by how deeply things are nested. */
import { compositeOf, itemsOf } from "../trace/composite.ts";
import type { OpenLayer } from "../trace/layers.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import { CHECKABLE_ROLES, isComposite, isControl, isDialog, isField, isGrid, isLandmark } from "../trace/roles.ts";
import { focused, type State } from "../trace/state.ts";
import {
  contains,
  descendants,
  holdsTabStop,
  isDisabled,
  isShown,
  lineage,
  perVersion,
  type Tree,
} from "../trace/tree.ts";
import { topLayer } from "./layers.ts";

/** No widget reaches beyond one of these. */
export const isBoundary = (node: NodeFacts): boolean => /^(body|main|form|fieldset)$/.test(node.tag) || isDialog(node);

/** The node's ancestors inside the nearest boundary, innermost first. */
export function enclosing(tree: Tree, node: NodeFacts): NodeFacts[] {
  const ancestors = lineage(tree, node.parent);
  return ancestors.slice(0, ancestors.findIndex(isBoundary));
}

/** It marks a section of the page, so a box that holds it is more than a widget. */
export const marksSection = (node: NodeFacts): boolean =>
  /^(heading|tabpanel|article)$/.test(node.role) || isLandmark(node) || isGrid(node);

/** Radio buttons, check boxes and the segments of a date make up one answer. */
export const areOneAnswer = (fields: NodeFacts[]): boolean =>
  fields.length <= 1 ||
  fields.every(({ role }) => role === fields[0]?.role && /^(radio|checkbox|spinbutton)$/.test(role));

interface Contents {
  /** The field that Tab stops on or, failing that, a tab list. */
  principal?: NodeFacts;
  isOneWidget: boolean;
}

/** Thousands of controls may share a box. */
const knownContents = perVersion(() => new Map<NodeId, Contents>());

function contentsOf(tree: Tree, box: NodeFacts): Contents {
  const known = knownContents(tree).get(box.id);
  if (known) return known;
  const isLayer = ({ id }: NodeFacts): boolean => tree.layers.some(({ wrapper }) => wrapper === id);
  const inside = descendants(tree, box.id, (node) => !isComposite(node) && !isLayer(node));
  const fields = inside.filter((node) => node.tabbable && isField(node));
  const tabs = inside.find(({ role }) => role === "tablist");
  const principal = fields.find(({ role }) => !CHECKABLE_ROLES.has(role)) ?? fields[0] ?? tabs;
  // Two fields may be the start and the end of a range.
  const hasOthers = tabs
    ? inside.some((node) => node.tabbable && node !== tabs)
    : fields.length > 2 && !areOneAnswer(fields);
  const contents = {
    principal,
    isOneWidget: !hasOthers && !inside.some((node) => marksSection(node) && !isLayer(node)),
  };
  knownContents(tree).set(box.id, contents);
  return contents;
}

export const holdsOneWidget = (tree: Tree, box: NodeFacts): boolean => contentsOf(tree, box).isOneWidget;

/** The composite that holds the node, or else the field or tab list that has a box to itself with the node. */
export function widgetOf(tree: Tree, node: NodeFacts): NodeFacts | undefined {
  const composite = compositeOf(tree, node.parent);
  if (composite) return composite;
  const box = enclosing(tree, node).find((each) => contentsOf(tree, each).principal);
  return box && holdsOneWidget(tree, box) ? contentsOf(tree, box).principal : undefined;
}

/** A field and its own button, say. */
export function areOfOneField(tree: Tree, a: NodeFacts, b: NodeFacts): boolean {
  const box = isField(a) || isField(b) ? enclosing(tree, a).find(({ id }) => contains(tree, id, b.id)) : undefined;
  return box !== undefined && holdsOneWidget(tree, box);
}

/** The outer node is a box round this one control. */
export const wraps = (tree: Tree, outer: NodeFacts, control: NodeFacts): boolean =>
  enclosing(tree, control).some(({ id }) => id === outer.id) &&
  descendants(tree, outer.id).filter(isControl).length <= 1;

export interface AwaitingMenu {
  layer: OpenLayer;
  widget: NodeFacts;
  /** Those that are on show and enabled. */
  items: NodeFacts[];
  opener: NodeFacts;
}

/** An open menu with no Tab stop, while focus is still on its button: the arrows are the way in that the role promises. */
export function menuAwaitingArrows(state: State): AwaitingMenu | undefined {
  const [layer, opener] = [topLayer(state), focused(state)];
  if (layer?.kind !== "menu" || opener?.role !== "button" || opener.id !== layer.invoker?.node.id) return undefined;
  const widget = state.nodes.get(layer.node);
  if (!widget || opener.active || holdsTabStop(state, layer.wrapper)) return undefined;
  const items = itemsOf(state, widget).filter(({ id }) => isShown(state, id) && !isDisabled(state, id));
  return items.length > 0 ? { layer, widget, items, opener } : undefined;
}

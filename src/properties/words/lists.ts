/** A field with a list of options open. */

import { activeItem } from "../../trace/composite.ts";
import { isInside, type OpenLayer } from "../../trace/layers.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { takesText } from "../../trace/roles.ts";
import { focused, type State } from "../../trace/state.ts";
import { isDisabled, isShown, nodeAt, nodesAt, subtree } from "../../trace/tree.ts";
import { isTooltip } from "./layers.ts";

export interface OpenList {
  /** The combobox, or the field inside the popup that filters it. */
  field: NodeFacts;
  popup: OpenLayer;
  options: NodeFacts[];
}

const OPTION_ROLES = new Set(["option", "treeitem", "gridcell", "row", "menuitem"]);

export const isOption = (node: NodeFacts): boolean => OPTION_ROLES.has(node.role);

export function openListOf(state: State): OpenList | undefined {
  const focus = focused(state);
  const popup = state.layers.findLast((layer) => !isTooltip(layer));
  if (!focus || !popup || (popup.kind !== "listbox" && popup.kind !== "other")) return undefined;
  const invoker = nodeAt(state, popup.invoker?.node.id);
  const isInPopup = isInside(state, popup, focus.id);
  const isChooser = (node: NodeFacts | undefined): node is NodeFacts =>
    node !== undefined &&
    node.tag !== "select" &&
    (node.role === "combobox" || takesText(node) || node.states.haspopup === "listbox");
  const field = isChooser(focus) ? focus : isInPopup && isChooser(invoker) ? invoker : undefined;
  if (!field || !(isInPopup || focus.id === invoker?.id || focus.controls?.some((id) => isInside(state, popup, id))))
    return undefined;
  const options = subtree(state, popup.wrapper).filter(
    (node) => (node.role === "option" || node.role === "treeitem") && isShown(state, node.id),
  );
  return { field, popup, options };
}

/** The option that a screen reader is on. */
export function activeOption(state: State): NodeFacts | undefined {
  const item = activeItem(state, state.focus?.node);
  return item && isOption(item) ? item : undefined;
}

/** The option that only styling singles out. */
export function highlightedOption(state: State, { popup }: OpenList): NodeFacts | undefined {
  const marked = nodesAt(state, state.layers.find(({ node }) => node === popup.node)?.marked);
  return marked.length === 1 ? marked[0] : undefined;
}

export const isListArrow = (key: string | undefined): key is string => key === "ArrowDown" || key === "ArrowUp";

/** The items that an arrow may go to from the current one: the next, or past disabled ones. None at the end. */
export function nextItems(state: State, items: NodeFacts[], current: NodeFacts, forward: boolean): NodeFacts[] {
  const index = items.findIndex(({ id }) => id === current.id);
  const ahead = forward ? items.slice(index + 1) : items.slice(0, index).reverse();
  const enabled = ahead.findIndex((item) => !isDisabled(state, item.id));
  return index < 0 ? [] : ahead.slice(0, enabled + 1);
}

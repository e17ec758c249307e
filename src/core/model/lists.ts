/** A field with a list of options open. */

import { activeItem, inListOrder } from "../trace/composite.ts";
import { isInside, isPopup, layerOf, type OpenLayer } from "../trace/layers.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import { OPTION_ROLES, takesText } from "../trace/roles.ts";
import { focused, type State } from "../trace/state.ts";
import { isDisabled, isExposed, isShown, nodeAt, nodesAt, subtree } from "../trace/tree.ts";
import { topLayer } from "./layers.ts";

export interface OpenList {
  /** The combobox, or the field inside the popup that filters it. */
  field: NodeFacts;
  /** What holds the options. */
  root: NodeId;
  /** Absent for a list that is part of the page or of a modal, as in a command palette. */
  popup?: OpenLayer;
  options: NodeFacts[];
}

export const isOption = (node: NodeFacts): boolean => OPTION_ROLES.has(node.role);

/** Some selects draw plain rows, and keep their options in a box of no size for screen readers. */
function optionsIn(state: State, root: NodeId): NodeFacts[] {
  const options = subtree(state, root).filter(({ role }) => role === "option" || role === "treeitem");
  const shown = options.filter(({ id }) => isShown(state, id));
  return inListOrder(state, shown.length > 0 ? shown : options.filter(({ id }) => isExposed(state, id)));
}

const isChooser = (node: NodeFacts): boolean =>
  node.tag !== "select" && (node.role === "combobox" || takesText(node) || node.states.haspopup === "listbox");

/** A plain field beside a list that is one Tab stop of its own only filters it. Its arrows belong to its text. */
const isBesideList = (state: State, popup: OpenLayer, field: NodeFacts): boolean =>
  takesText(field) &&
  field.role !== "combobox" &&
  field.active === undefined &&
  optionsIn(state, popup.wrapper).filter(({ tabbable }) => tabbable).length === 1;

function fieldOf(state: State, popup: OpenLayer, focus: NodeFacts): NodeFacts | undefined {
  if (isInside(state, popup, focus.id) && isBesideList(state, popup, focus)) return undefined;
  if (isInside(state, popup, focus.id))
    return [focus, nodeAt(state, popup.invoker?.node.id)].find((node) => node && isChooser(node));
  const isItsControl = focus.id === popup.invoker?.node.id || focus.controls?.some((id) => isInside(state, popup, id));
  return isItsControl && isChooser(focus) ? focus : undefined;
}

/** The list that is the topmost popup. */
export function openListOf(state: State): OpenList | undefined {
  const [focus, popup] = [focused(state), topLayer(state)];
  if (!focus || (popup?.kind !== "listbox" && popup?.kind !== "other")) return undefined;
  const field = fieldOf(state, popup, focus);
  return field && { field, root: popup.wrapper, popup, options: optionsIn(state, popup.wrapper) };
}

function controlledListOf(state: State): OpenList | undefined {
  const field = focused(state);
  if (field?.role !== "combobox" || field.states.expanded === "false") return undefined;
  const list = nodesAt(state, field.controls).find(({ id, role }) => role === "listbox" && isShown(state, id));
  if (!list) return undefined;
  const layer = layerOf(state, list.id);
  return {
    field,
    root: list.id,
    popup: layer && isPopup(layer) ? layer : undefined,
    options: optionsIn(state, list.id),
  };
}

/** The list that the focused field works, wherever it is. */
export const listInUse = (state: State): OpenList | undefined => openListOf(state) ?? controlledListOf(state);

/**
 * Typing in a plain field brought rows that have no role, and nothing suggests that a click chooses one. They may be the
 * rules for what to type. Only an arrow can show that they are suggestions.
 */
export function mayBeHints(state: State, { kind, openedBy, invoker, wrapper }: OpenLayer): boolean {
  const field = invoker?.node;
  if (kind !== "other" || openedBy !== "key" || !field || !takesText(field)) return false;
  if (field.role === "combobox" || field.states.haspopup || field.controls || field.owns) return false;
  return !subtree(state, wrapper).some((node) => node.focusable || node.suggestsClick || isOption(node));
}

/** The option that a screen reader is on. */
export function activeOption(state: State): NodeFacts | undefined {
  const item = activeItem(state, state.focus?.node);
  return item && isOption(item) ? item : undefined;
}

/** The items that are styled unlike the rest. */
export const markedIn = (state: State, { popup }: OpenList): NodeFacts[] =>
  nodesAt(state, state.layers.find(({ node }) => node === popup?.node)?.marked);

/** The option that only styling singles out. */
export function highlightedOption(state: State, list: OpenList): NodeFacts | undefined {
  const marked = markedIn(state, list);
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

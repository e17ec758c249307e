/** Gets to an element by real keys. */

import { isTab, type Locator } from "../../core/trace/action.ts";
import {
  type Axis,
  activeItem,
  axesOf,
  compositeOf,
  horizontalIn,
  itemAt,
  VERTICAL,
} from "../../core/trace/composite.ts";
import { isInFront, isInside, layerOf } from "../../core/trace/layers.ts";
import { fromTemplate, locate, storedLabelOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { hasInnerStops, isGrid } from "../../core/trace/roles.ts";
import { focused, type State, type Transition } from "../../core/trace/state.ts";
import {
  allNodes,
  closest,
  compareOrder,
  contains,
  holdsTabStop,
  innerControlOf,
  nodeAt,
} from "../../core/trace/tree.ts";
import type { ActOptions, Session } from "../session/session.ts";

/** A page may have this many Tab stops. */
export const MOST_STOPS = 10_000;
/** So many Tabs are spent on an element that is behind a modal, or not in the page: a list may render it on the way. */
const BLIND_TABS = 30;
/** Going backwards from the top is less natural, so it must save at least this many keys. */
const BACKWARD_SAVING = 24;

export const isAt = (state: State, locator: Locator): boolean => hasArrived(state, locate(state, locator)?.id);

/** Focus is on the element, or the element has just passed it on: into itself, or to the popup that it opened. */
export function hasArrived(state: State, id: NodeId | undefined): boolean {
  const [focus, step] = [state.focus?.node, state.via];
  if (id === undefined || focus === id || focused(state)?.active === id) return id !== undefined;
  // The active descendant may be the link inside an item, or the item round a link.
  const [active, widget] = [focused(state)?.active ?? undefined, compositeOf(state, id)];
  if (widget && itemAt(state, widget, active)?.id === id) return true;
  if (innerControlOf(state, nodeAt(state, active))?.id === id) return true;
  const isPassedOn = contains(state, id, focus) || step?.opened.some((layer) => isInside(state, layer, focus));
  // A component that delegates focus hears nothing of its arrival.
  const isEntered = nodeAt(state, id)?.tag.includes("-") && step && !contains(step.before, id, step.before.focus?.node);
  return isPassedOn === true && (step?.trail.includes(id) === true || isEntered === true);
}

export async function lap(session: Session, limit = MOST_STOPS): Promise<void> {
  for (let keys = 0; keys < limit && !session.state.walk.ring; keys++) await session.press("Tab");
}

/** The widget whose arrows lead to the element. A radio group with no Tab stop is entered by its toolbar's. */
export function widgetLeadingTo(state: State, target: NodeFacts): NodeFacts | undefined {
  const widget = compositeOf(state, target.parent);
  if (widget?.role !== "radiogroup" || holdsTabStop(state, widget.id)) return widget;
  const outer = compositeOf(state, widget.parent);
  return outer?.role === "toolbar" ? outer : widget;
}

/** The arrows that may lead to the target, the likeliest first, if focus is in its widget. */
function arrowsTowards(state: State, target: NodeFacts): string[] {
  const active = activeItem(state, state.focus?.node);
  if (!active) return [];
  const forward = compareOrder(state, active.id, target.id) < 0;
  const along = (axis: Axis): string => (forward ? axis.forward : axis.backward);
  if (target.radioGroup !== undefined) return active.radioGroup === target.radioGroup ? [along(VERTICAL)] : [];
  const widget = widgetLeadingTo(state, target);
  const isInWidget =
    widget &&
    (contains(state, widget.id, active.id) ||
      focused(state)?.controls?.includes(widget.id) ||
      (focused(state)?.active !== undefined && (widget.role === "listbox" || layerOf(state, widget.id))));
  // Menus and lists that are opened by a key often leave focus on their button or their box until an arrow is pressed.
  const takesArrows = !target.tabbable || widget?.role.startsWith("menu") === true;
  const layer = takesArrows ? layerOf(state, target.id) : undefined;
  const isOnItsBox = layer && widget && contains(state, active.id, widget.id);
  if (isOnItsBox || layer?.invoker?.node.id === active.id) return [VERTICAL.forward];
  // Like controls of which Tab reaches only one may take arrows, though they have no role that says so.
  if (!widget && !target.tabbable && active.place === target.place)
    return [along(VERTICAL), along(horizontalIn(target))];
  if (!widget || !isInWidget || !takesArrows) return [];
  const rowOf = (node: NodeFacts): NodeFacts | undefined => closest(state, node.id, ({ role }) => role === "row");
  const [first] = isGrid(widget) && rowOf(active) === rowOf(target) ? [horizontalIn(widget)] : axesOf(widget);
  const arrows = [along(first), along(first === VERTICAL ? horizontalIn(widget) : VERTICAL)];
  // The controls inside an item lie across the line of items.
  const item = isGrid(widget) ? undefined : itemAt(state, widget, target.id);
  return item && item.id !== target.id && contains(state, item.id, active.id) ? arrows.toReversed() : arrows;
}

const turnOf = ({ tabIndex }: NodeFacts): number => tabIndex ?? Number.MAX_SAFE_INTEGER;

export function tabTowards(state: State, target: NodeFacts | undefined): string {
  if (!target) return "Tab";
  const compareTurns = (a: NodeFacts, b: NodeFacts): number => turnOf(a) - turnOf(b) || compareOrder(state, a.id, b.id);
  const holder = focused(state);
  if (holder) return compareTurns(holder, target) <= 0 || contains(state, target.id, holder.id) ? "Tab" : "Shift+Tab";
  // Tab also stops at what is hidden from screen readers.
  const isInert = (id: NodeId): boolean => closest(state, id, ({ hides }) => hides === "inert") !== undefined;
  const stops = allNodes(state).filter(({ id, tabbable }) => tabbable && isInFront(state, id) && !isInert(id));
  const ahead = stops.includes(target) ? stops.filter((stop) => compareTurns(stop, target) < 0).length : 0;
  return state.walk.edgeAt === 0 && ahead - (stops.length - ahead) > BACKWARD_SAVING ? "Shift+Tab" : "Tab";
}

const oppositeOf = (tab: string): string => (tab === "Tab" ? "Shift+Tab" : "Tab");

/** Tab went from one side of the element to the other, and not into its widget. */
function passesOver({ action, before, after, pastEdge }: Transition, id: NodeId): boolean {
  const [from, to] = [before.focus?.node, after.focus?.node];
  if (!isTab(action) || pastEdge || from === undefined || to === undefined) return false;
  if (![from, id].every((each) => after.nodes.has(each)) || contains(after, compositeOf(after, id)?.id, to))
    return false;
  return compareOrder(after, from, id) < 0 !== compareOrder(after, to, id) < 0;
}

/** An editor has taken Tab for itself. By convention, Escape gives it back. */
const isKeptByEditor = ({ action, prevented, before, after }: Transition): boolean =>
  isTab(action) &&
  prevented &&
  before.focus?.node === after.focus?.node &&
  /^(textarea|rich)$/.test(focused(after)?.field?.type ?? "");

/** A list that renders only the rows in view may bring the element once Tab is among those rows. */
const hasLikeAhead = (state: State, { signature }: Locator): boolean =>
  fromTemplate(state, signature).some(({ id }) => !state.focus || compareOrder(state, state.focus.node, id) <= 0);

/** Focus is in a modal, and the element is behind it. */
const isShutOut = (state: State, { id }: NodeFacts): boolean =>
  !isInFront(state, id) && isInFront(state, state.focus?.node);

/** An element that is no Tab stop is given up once Tab has passed over it in both directions. */
const MOST_PASSES = 1;

/** A date field or a frame takes several Tabs to cross. */
export const INNER_STOPS = 8;

export interface ReachOptions extends ActOptions {
  /** Awaited after each key. It must leave focus where it is. */
  between?(): Promise<unknown>;
  mostKeys?: number;
  /** It gives up where it would press Tab. */
  byArrows?: boolean;
  /** It sets out the other way round the Tab ring. */
  otherWay?: boolean;
  /** There is no need to go on. */
  isDone?(): boolean;
}

export async function reach(session: Session, locator: Locator, options: ReachOptions = {}): Promise<boolean> {
  const tried = new Map<string, number>();
  const escaped = new Set<NodeId>();
  // An element that takes its name from its content has another once focus has opened its popup.
  let id: NodeId | undefined;
  const targetIn = (state: State): NodeFacts | undefined => {
    const known = nodeAt(state, id);
    const isKept = known && storedLabelOf(known).startsWith(locator.name) && hasArrived(state, id);
    if (!isKept) id = locate(state, locator)?.id ?? id;
    return nodeAt(state, id);
  };
  const dwell = (state: State): boolean => hasArrived(state, targetIn(state)?.id);
  const limit = options.mostKeys ?? MOST_STOPS;
  let tab = tabTowards(session.state, locate(session.state, locator));
  if (options.otherWay) tab = oppositeOf(tab);
  let [passes, blindTabs] = [0, 0];
  // With focus lost, the next Tab goes on from where it last was.
  let lastActive: NodeId | undefined;
  for (let keys = 0; keys < limit && !dwell(session.state) && !options.isDone?.(); keys++) {
    const { state } = session;
    const [target, active] = [targetIn(state), activeItem(state, state.focus?.node)];
    const isInSight = target ? !isShutOut(state, target) : hasLikeAhead(state, locator);
    blindTabs = isInSight ? 0 : blindTabs + 1;
    if (blindTabs > BLIND_TABS) return false;
    lastActive = active?.id ?? lastActive;
    const from = active ? active.id : `after ${lastActive}`;
    const allowed = active && hasInnerStops(active) ? INNER_STOPS : 1;
    const candidates = [...(target ? arrowsTowards(state, target) : []), tab, oppositeOf(tab)];
    const key = candidates.find((each) => (tried.get(`${from} ${each}`) ?? 0) < allowed);
    if (!key || (options.byArrows && key.endsWith("Tab"))) return false;
    tried.set(`${from} ${key}`, (tried.get(`${from} ${key}`) ?? 0) + 1);
    // A lap has not shown it, and one backwards meets the same stops.
    if (!target && key !== tab && state.walk.ring?.open) return false;
    if (key.endsWith("Tab")) tab = key;
    const { step } = await session.press(key, { ...options, dwell });
    await options.between?.();
    if (active && isKeptByEditor(step) && !escaped.has(active.id) && !dwell(session.state)) {
      escaped.add(active.id);
      tried.delete(`${from} ${key}`);
      await session.press("Escape");
    }
    if (target && !target.tabbable && passesOver(step, target.id) && !dwell(session.state)) {
      if (++passes > MOST_PASSES) return false;
      tab = oppositeOf(tab);
    }
  }
  return dwell(session.state);
}

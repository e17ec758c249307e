import { and, implies, next, or } from "../../ltl/formula.ts";
import { rearranges } from "../../model/drag.ts";
import { hasSubstance, isAnnounced } from "../../model/effect.ts";
import { focusMoved } from "../../model/focus.ts";
import { inTurn, pageKey, presses } from "../../model/keys.ts";
import { topLayer } from "../../model/layers.ts";
import { listInUse, nextItems } from "../../model/lists.ts";
import { adjoiningRow, isOrderInDoubt, mayAdjoin } from "../../model/tree-rows.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { menuAwaitingArrows } from "../../model/widgets.ts";
import { isArrow } from "../../trace/action.ts";
import {
  type Axis,
  activeItem,
  axesOf,
  compositeOf,
  horizontalIn,
  inListOrder,
  itemAt,
  itemsOf,
  VERTICAL,
} from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import { isInside } from "../../trace/layers.ts";
import { locatorOf, sameElement } from "../../trace/locate.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { isGrid, RANGE_ROLES, takesText } from "../../trace/roles.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { compareOrder, contains, isDisabled, isShown, subtree } from "../../trace/tree.ts";
import { type Lead, property } from "../property.ts";

/** What an arrow should do in a widget. */
interface Move {
  widget: NodeFacts;
  items: NodeFacts[];
  /** Absent while the widget itself has focus. */
  current?: NodeFacts;
  /** The next item, after any disabled ones before it. */
  expected: NodeFacts[];
  /** Every item that the arrow may rightly go to. */
  reach: NodeFacts[];
  /** The widget may be laid out the other way, and answer to the other pair of arrows. */
  mayTurn: boolean;
  /** The button that has opened the menu and kept focus. */
  opener?: NodeFacts;
  /** The arrow's way through a virtual tree, where it may go to any row whose numbers fit, also one that is new. */
  byNumbers?: "forward" | "backward";
}

/** These need the arrows for themselves. */
const usesArrows = (node: NodeFacts): boolean =>
  takesText(node) || RANGE_ROLES.has(node.role) || node.role === "combobox" || node.radioGroup !== undefined;

function widgetInUse(state: State): NodeFacts | undefined {
  const active = activeItem(state, state.focus?.node);
  if (!active || usesArrows(active) || listInUse(state)) return undefined;
  // A closed combobox may still name an option, and its arrows open the list.
  if (focused(state)?.role === "combobox" && focused(state)?.states.expanded !== "true") return undefined;
  const widget = compositeOf(state, active.id);
  return widget && !isGrid(widget) && !widget.states.readonly ? widget : undefined;
}

/** The APG gives a radio group both pairs of arrows. */
const answersToBothAxes = ({ role, states }: NodeFacts): boolean => role === "radiogroup" && !states.orientation;

function axisOf(widget: NodeFacts, key: string): Axis | undefined {
  const axes = answersToBothAxes(widget) ? [VERTICAL, horizontalIn(widget)] : axesOf(widget);
  return axes.find(({ forward, backward }) => key === forward || key === backward);
}

/** A widget that keeps focus on itself may start from any item, but need not go past a selected last one. */
function firstItems(state: State, items: NodeFacts[]): NodeFacts[] {
  const enabled = items.filter(({ id }) => !isDisabled(state, id));
  const { selected, checked } = enabled.at(-1)?.states ?? {};
  return selected === "true" || checked === "true" ? [] : enabled;
}

function moveIn(state: State, widget: NodeFacts, axis: Axis, forward: boolean): Move {
  const active = activeItem(state, state.focus?.node);
  const items = inListOrder(
    state,
    itemsOf(state, widget).filter((item) => isShown(state, item.id) && !item.faint),
  );
  const current = itemAt(state, widget, active?.id);
  const isAcrossTiles = axis === VERTICAL && state.focus?.tiled === true;
  const mayTurn = isAcrossTiles || (widget.states.orientation === undefined && !/^(tree|menu)$/.test(widget.role));
  if (!current) {
    const expected = forward && active?.id === widget.id ? firstItems(state, items) : [];
    return { widget, items, expected, reach: expected, mayTurn };
  }
  // A toolbar's arrows may pass over a field that Tab reaches, since they could not leave it again.
  const isOwnStop = (item: NodeFacts): boolean =>
    widget.role === "toolbar" && item.tabbable === true && usesArrows(item);
  const expected = nextItems(
    state,
    items.filter((item) => !isOwnStop(item)),
    current,
    forward,
  );
  if (widget.role === "tree" && isOrderInDoubt(state, items)) {
    const row = adjoiningRow(items, current, forward);
    const numbered = row && !isDisabled(state, row.id) ? [row] : [];
    // The numbers may be wrong and the markup right.
    const reach = [...numbered, ...expected];
    return { widget, items, current, expected: numbered, reach, mayTurn, byNumbers: forward ? "forward" : "backward" };
  }
  const index = items.findIndex(({ id }) => id === current.id);
  const ahead = forward ? items.slice(index + 1) : items.slice(0, index);
  // Right to left, the APG's radio groups and the browsers' own go opposite ways.
  const mayReverse = widget.role === "radiogroup" && widget.rtl && axis !== VERTICAL;
  // Among tiles a row is skipped, and in a toolbar a group may be.
  const mayJump = isAcrossTiles || widget.role === "toolbar";
  const reach = mayReverse ? items.toSpliced(index, 1) : mayJump ? ahead : expected;
  return { widget, items, current, expected, reach, mayTurn };
}

function moveIntoMenu(state: State): Move | undefined {
  const menu = widgetInUse(state) ? undefined : menuAwaitingArrows(state);
  if (!menu) return undefined;
  const { widget, items, opener } = menu;
  return { widget, items, expected: items, reach: items, mayTurn: true, opener };
}

const arrowsInComposites = stepDomain("arrowsInComposites", (step) => {
  const entry = pageKey(step) === VERTICAL.forward ? moveIntoMenu(step.before) : undefined;
  if (entry?.opener) return [{ move: entry, key: VERTICAL.forward, across: horizontalIn(entry.opener).forward }];
  const [key, widget] = [pageKey(step), isArrow(step.action) ? widgetInUse(step.before) : undefined];
  const axis = key && widget ? axisOf(widget, key) : undefined;
  if (!key || !widget || !axis) return [];
  const forward = key === axis.forward;
  const move = moveIn(step.before, widget, axis, forward);
  const other = axis === VERTICAL ? horizontalIn(widget) : VERTICAL;
  return move.expected.length > 0 ? [{ move, key, across: forward ? other.forward : other.backward }] : [];
});

/** A field or a submenu that lies on the way to the next item may take focus first. */
function stopsOnTheWay({ after }: Transition, { current, expected }: Move, active: NodeFacts): boolean {
  const next = expected.at(-1);
  if (!current || !next || !after.nodes.has(current.id) || !after.nodes.has(next.id)) return false;
  return (
    active.id !== current.id && compareOrder(after, current.id, active.id) * compareOrder(after, active.id, next.id) > 0
  );
}

/** In a menu bar the arrow may open a menu, the next item's or this one's, and focus goes into that. */
const opensMenu = ({ after, opened }: Transition): boolean =>
  opened.some((layer) => layer.kind === "menu" && isInside(after, layer, after.focus?.node));

const hasMoved = outcomeAtom("hasMoved", (step, move: Move) => {
  if (move.opener) return focusMoved(step) || isAnnounced(step);
  const { before, after, altered } = step;
  const active = activeItem(after, after.focus?.node);
  const isInReach = (item: NodeFacts): boolean => move.reach.some((each) => sameElement(after, each, item));
  // In a widget that keeps focus on itself, the selection is all that can move.
  if (active?.id === move.widget.id) return altered.some(({ to }) => isInReach(to));
  if (!active || (!focusMoved(step) && before.nodes.get(active.id)?.name === active.name)) return false;
  const item = itemAt(after, compositeOf(after, active.id) ?? move.widget, active.id);
  if (item && move.current && move.byNumbers && mayAdjoin(move.current, item, move.byNumbers === "forward"))
    return true;
  // Focus may rest on a part of the item, or on a box round it.
  const isBoxOf = (id: NodeId): boolean =>
    contains(after, active.id, id) && !contains(after, active.id, move.current?.id);
  const holdsFocus = ({ id }: NodeFacts): boolean =>
    move.widget.role !== "tree" && (contains(after, id, active.id) || isBoxOf(id));
  return (
    (item && isInReach(item)) || move.reach.some(holdsFocus) || stopsOnTheWay(step, move, active) || opensMenu(step)
  );
});

const mayLieAcross = outcomeAtom("mayLieAcross", (step, { mayTurn }: Move) => mayTurn && !focusMoved(step));

/** An item's Tab stop may be a link inside it, but not one inside an item nested in it. */
function isAllInTabOrder(state: State, { widget, items }: Move): boolean {
  const hasTabStop = (item: NodeFacts): boolean =>
    subtree(state, item.id).some(({ id, tabbable }) => tabbable && itemAt(state, widget, id)?.id === item.id);
  return items.every((item) => isDisabled(state, item.id) || hasTabStop(item));
}

/** A list may draw the item in its new place, announce that, and change its markup only when the item is put down. */
function carriesItem(step: Transition): boolean {
  const focus = step.before.focus?.node;
  if (focus === undefined || !step.before.pressed.has(focus) || focusMoved(step)) return false;
  return rearranges(step) || (isAnnounced(step) && !step.shown.some(hasSubstance));
}

/** A menu or a list box that is opened again may have lost its listener, or gained a second one. */
function leadsIn(state: State): Lead[] {
  const [popup, item] = [topLayer(state), focused(state)];
  const opener = popup?.invoker?.node;
  if (!popup || !opener || !item || !state.via?.opened.includes(popup) || !state.via.before.pressed.has(opener.id))
    return [];
  if (!widgetInUse(state) || !isInside(state, popup, item.id) || !/^(menu|listbox)$/.test(popup.kind)) return [];
  return [{ sample: `reopened ${opener.place}`, at: locatorOf(state, item), action: { key: VERTICAL.forward } }];
}

export const compositeArrows = property({
  id: "composite-arrows",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.1.1"],
  pattern: "tabs",
  title: "Arrows move through tabs, menus, radio groups, lists, trees and toolbars",
  problem: "Arrows do not move between a widget's items",
  severity: "serious",
  causes: ["focus", "key-listener", "click-listener"],
  harm: "The role tells the user to press the arrows. They do nothing, and the other items may be out of reach.",
  fix: "Move focus to the next and previous item on the arrows of the widget's orientation.",
  example: "if (event.key === 'ArrowRight') tabs[(index + 1) % tabs.length].focus();",
  appliesTo: arrowsInComposites,
  expects: ({ move, across }) =>
    next(or(hasMoved(move), and(mayLieAcross(move), implies(presses(across), next(hasMoved(move)))))),
  exceptions: {
    carried: {
      reason: "A key picked the item up, and the arrow moved the item itself, with focus on it.",
      applies: (_, step) => carriesItem(step),
    },
    fromButton: {
      reason: "Focus is still on the menu's button, and a script may lead another key, such as Tab, into the menu.",
      applies: ({ move }) => move.opener !== undefined,
      review: true,
    },
    allInTabOrder: {
      reason: "Tab reaches every item, so only the arrows that the role promises are missing.",
      applies: ({ move }, { before }) => isAllInTabOrder(before, move),
      review: true,
    },
  },
  experiment: {
    leads: leadsIn,
    suspects: () => true,
    next: ({ across }, _, done) => inTurn(done, across),
  },
  target: ({ move }) => move.opener ?? move.widget,
  explain({ move: { widget, current, expected, opener }, key }, step) {
    if (opener)
      return `${key} on ${describe(opener)} did not move, instead of going into its open ${describe(widget)}.`;
    const outcome = focusMoved(step)
      ? `went to ${describe(activeItem(step.after, step.after.focus?.node))}`
      : "did not move";
    return `${key} ${current ? `on ${describe(current)} ` : ""}in ${describe(widget)} ${outcome}, instead of going to ${describe(current ? expected.at(-1) : expected[0])}.`;
  },
  // An arrow that goes to the wrong item may still reach them all.
  grade: ({ move }, step) =>
    move.opener || (focusMoved(step) && step.after.focus) || isAllInTabOrder(step.before, move)
      ? { basis: "apg" }
      : undefined,
  yieldsTo: ["menu-can-be-entered"],
});

import { next } from "../../ltl/formula.ts";
import { activationOf, counterpartOf, pageKey } from "../../model/keys.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { activeItem, compositeOf, itemAt, itemsOf } from "../../trace/composite.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { isInside, isPopup } from "../../trace/layers.ts";
import { labelOf } from "../../trace/locate.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { isGroup } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import { allNodes, closest, contains, isDisabled, isExposed, isShown } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** The widgets that hold one choice, each with the state that marks it. */
const MARKS: Readonly<Record<string, "selected" | "checked">> = {
  tablist: "selected",
  listbox: "selected",
  radiogroup: "checked",
};

/** The browser keeps the state of a native control. */
function isMarked(widget: NodeFacts, item: NodeFacts): boolean {
  const mark = MARKS[widget.role];
  return mark !== undefined && item.states[mark] === "true" && !item.field && item.tag !== "option";
}

/** The exposed items that are marked as chosen, in the item's own group of its own widget. */
function markedWith(state: State, item: NodeFacts): NodeFacts[] {
  const widget = compositeOf(state, item.parent);
  if (!widget) return [];
  const owners = allNodes(state).filter(({ owns }) => owns);
  const groupOf = ({ id, parent }: NodeFacts): NodeFacts | undefined =>
    owners.find(({ owns }) => owns?.includes(id)) ??
    closest(state, parent, (node) => node.id === widget.id || isGroup(node) || node.role === "tabpanel");
  const group = groupOf(item);
  return itemsOf(state, widget).filter(
    (each) =>
      isMarked(widget, each) &&
      isShown(state, each.id) &&
      isExposed(state, each.id) &&
      compositeOf(state, each.parent) === widget &&
      groupOf(each) === group,
  );
}

/** Undefined when the item has gone, as it does when its list closes. */
function markedAfter(step: Transition, item: NodeFacts): NodeFacts[] | undefined {
  const now = counterpartOf(step, item);
  return now && isExposed(step.after, now.id) ? markedWith(step.after, now) : undefined;
}

const shownPanel = (state: State, item: NodeFacts): NodeId | undefined =>
  item.controls?.find((id) => isShown(state, id));

/** The item that an arrow moved to, if that marked it or showed its panel. */
function chosenByArrow(step: Transition, widget: NodeFacts): NodeFacts | undefined {
  const { before, after } = step;
  const reached = pageKey(step)?.startsWith("Arrow") ? activeItem(after, after.focus?.node) : undefined;
  const item = reached && itemsOf(before, widget).find((each) => counterpartOf(step, each)?.id === reached.id);
  if (!reached || !item) return undefined;
  const isNewlyMarked = isMarked(widget, reached) && !isMarked(widget, item);
  const showsPanel = shownPanel(after, reached) !== undefined && shownPanel(before, item) === undefined;
  return isNewlyMarked || showsPanel ? item : undefined;
}

const choicesMade = stepDomain("choicesMade", (step) => {
  const { before } = step;
  const active = pageKey(step) ? activeItem(before, before.focus?.node) : undefined;
  const widget = compositeOf(before, active?.id);
  if (!widget || !MARKS[widget.role] || widget.states.multiselectable === "true") return [];
  const pressed = activationOf(step)?.control;
  const item = pressed ? itemAt(before, widget, pressed.id) : chosenByArrow(step, widget);
  return item && !item.field && !isDisabled(before, item.id) ? [{ widget, item }] : [];
});

const atMostOneChosen = outcomeAtom("atMostOneChosen", (step, item: NodeFacts) => {
  const marked = markedAfter(step, item);
  return marked && marked.length <= 1;
});

/** It is worked from outside, it is in a popup, or a field or a button names it as its list. */
const servesField = (state: State, list: NodeFacts): boolean =>
  !contains(state, list.id, state.focus?.node) ||
  state.layers.some((layer) => isPopup(layer) && isInside(state, layer, list.id)) ||
  allNodes(state).some(
    (node) =>
      (node.role === "combobox" || node.states.haspopup !== undefined) &&
      [node.id, ...(node.controls ?? []), ...(node.owns ?? [])].some((id) => contains(state, id, list.id)),
  );

export const selectionExposed = property({
  id: "selection-exposed",
  tier: "violation",
  basis: "aria",
  wcag: ["4.1.2"],
  title: "A single-select widget exposes at most one item as chosen",
  problem: "Several items are exposed as chosen",
  severity: "serious",
  causes: ["handler"],
  harm: "A screen reader calls several items selected or checked, so its user cannot tell which one is.",
  fix: "Set aria-selected, or aria-checked for radio buttons, to false on every item but the chosen one. If several tabs or options may be chosen, give their list aria-multiselectable.",
  example:
    '<button role="tab" aria-selected="false">Ferns</button>\n<button role="tab" aria-selected="true">Mosses</button>',
  appliesTo: choicesMade,
  expects: ({ item }) => next(atMostOneChosen(item)),
  exceptions: {
    fieldList: {
      reason: "A combobox's or a popup's list may mark the highlighted option too, or hold several values.",
      applies: ({ widget }, { before }) => widget.role === "listbox" && servesField(before, widget),
    },
    highlight: {
      reason: "After an arrow, a list box may mark the highlighted option as well as the chosen one.",
      applies: ({ widget, item }, step) =>
        widget.role === "listbox" && !activationOf(step) && markedAfter(step, item)?.length === 2,
    },
    severalOpen: {
      reason: "Each selected tab has a panel of its own open, as in an accordion, so the states are true.",
      applies: ({ widget, item }, step) => {
        const tabs = widget.role === "tablist" ? (markedAfter(step, item) ?? []) : [];
        const panels = tabs.map((tab) =>
          tab.states.expanded === "true" && !tab.controls ? tab.id : shownPanel(step.after, tab),
        );
        return tabs.length > 1 && !panels.includes(undefined) && new Set(panels).size === tabs.length;
      },
    },
    sameName: {
      reason: "The marked items have one name, so they may be one choice that is listed twice.",
      review: true,
      applies: ({ item }, step) => new Set(markedAfter(step, item)?.map(labelOf)).size === 1,
    },
  },
  target: ({ widget }) => widget,
  explain: ({ widget, item }, step) =>
    `${capitalise(describe(widget))} exposes ${markedAfter(step, item)?.length} items as ${MARKS[widget.role]} after ${describe(item)} is chosen, where it should expose one.`,
});

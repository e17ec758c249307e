import { next } from "../../ltl/formula.ts";
import { mayAct, surelyActs } from "../../model/effect.ts";
import { focusMoved } from "../../model/focus.ts";
import { pageKey } from "../../model/keys.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { activeItem, compositeOf, itemAt, itemsOf } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { reaches, SLIDER_LIMITS } from "../../trace/range.ts";
import { isField, isGrid } from "../../trace/roles.ts";
import { focused, type State } from "../../trace/state.ts";
import { closest, contains, isDisabled, isShown } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** The APG makes Home and End optional in tab lists, list boxes, toolbars, splitters and menus that wrap. */
const hasEnds = (widget: NodeFacts): boolean =>
  widget.role === "tree" || isGrid(widget) || (widget.role === "slider" && !widget.native);

export const endKeysOf = (widget: NodeFacts): string[] => (hasEnds(widget) ? ["End", "Home"] : []);

function sliderHasRoom({ states }: NodeFacts, key: string): boolean {
  const { valuenow, valuemin, valuemax, readonly } = { ...SLIDER_LIMITS, ...states };
  const isAtEnd = key === "Home" ? reaches(valuemin, valuenow) : reaches(valuenow, valuemax);
  return !readonly && valuenow !== undefined && !isAtEnd;
}

/** Another item lies that way: in a tree or among rows, or in the row of a cell. */
function hasItemBeyond(state: State, widget: NodeFacts, key: string): boolean {
  const item = itemAt(state, widget, activeItem(state, state.focus?.node)?.id);
  if (!item) return false;
  const row = item.role === "row" ? undefined : closest(state, item.id, ({ role }) => role === "row");
  const isPeer = ({ id, role, focusable }: NodeFacts): boolean =>
    role === item.role && focusable === item.focusable && isShown(state, id) && (!row || contains(state, row.id, id));
  const peers = itemsOf(state, widget).filter((each) => isPeer(each) && !isDisabled(state, each.id));
  const at = peers.findIndex(({ id }) => id === item.id);
  return at >= 0 && (key === "Home" ? at > 0 : at < peers.length - 1);
}

const jumpsToEnds = stepDomain("jumpsToEnds", (step) => {
  const { before } = step;
  const [key, focus] = [pageKey(step), focused(before)];
  if ((key !== "Home" && key !== "End") || !focus || isDisabled(before, focus.id)) return [];
  if (focus.role === "slider") return hasEnds(focus) && sliderHasRoom(focus, key) ? [{ widget: focus, key }] : [];
  // In a field the keys move the caret.
  const widget = isField(focus) ? undefined : compositeOf(before, focus.id);
  return widget && hasEnds(widget) && hasItemBeyond(before, widget, key) ? [{ widget, key }] : [];
});

const acted = outcomeAtom("acted", (step) => focusMoved(step) || surelyActs(step) || (mayAct(step) && undefined));

export const compositeEnds = property({
  id: "composite-ends",
  tier: "review",
  basis: "apg",
  wcag: ["2.1.1"],
  title: "Home and End work in a tree, a grid and a slider",
  problem: "Home or End does nothing",
  severity: "minor",
  causes: ["key-listener"],
  harm: "The user must press an arrow once for each item or step on the way to either end.",
  fix: "On Home and End, go to the first and last item of a tree, cell of a row, or value of a slider.",
  example: "if (event.key === 'End') items.at(-1).focus();",
  appliesTo: jumpsToEnds,
  expects: () => next(acted()),
  target: ({ widget }) => widget,
  explain: ({ widget, key }) =>
    `${key} did nothing in ${describe(widget)}, where it should have gone to the ${key === "Home" ? "start" : "end"}.`,
  yieldsTo: ["composite-arrows", "grid-arrows", "grid-active-cell", "range-arrows"],
});

import { always, and, forEach, implies, next, or } from "../../ltl/formula.ts";
import { isArrow } from "../../trace/action.ts";
import { activeItem, axesOf, compositeOf, horizontalIn, itemAt, itemsOf, VERTICAL } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isGrid, RANGE_ROLES, takesText } from "../../trace/roles.ts";
import { compareOrder, isDisabled, isShown, lineage } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { focusMoved } from "../words/focus.ts";
import { inTurn, pageKey, presses } from "../words/keys.ts";
import { nextItems, openListOf } from "../words/lists.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

/** These need the arrows for themselves. */
const usesArrows = (node: NodeFacts): boolean =>
  takesText(node) ||
  RANGE_ROLES.has(node.role) ||
  node.role === "combobox" ||
  (node.native === true && node.role === "radio");

/** A menu's other axis opens and closes submenus, and a tree's opens and closes branches. */
const MAY_TURN = ["tablist", "radiogroup", "toolbar", "listbox"];
/** These may be laid out in rows and columns, or in groups, so any move the right way will do. */
const MAY_JUMP = ["toolbar", "listbox"];

const arrowsInComposites = stepDomain("arrowsInComposites", (step) => {
  const { before } = step;
  const [key, active] = [pageKey(step), activeItem(before, before.focus?.node)];
  const widget = isArrow(step.action) ? compositeOf(before, active?.id) : undefined;
  if (
    !key ||
    !active ||
    !widget ||
    isGrid(widget) ||
    usesArrows(active) ||
    openListOf(before) ||
    widget.states.readonly
  )
    return [];
  const [axis] = axesOf(widget);
  if (key !== axis.forward && key !== axis.backward) return [];
  const forward = key === axis.forward;
  const items = itemsOf(before, widget).filter((item) => isShown(before, item.id) && !item.faint);
  const current = itemAt(before, widget, active.id);
  const first = forward && active.id === widget.id ? items.filter(({ id }) => !isDisabled(before, id)) : [];
  const expected = current ? nextItems(before, items, current, forward) : first;
  const other = axis === VERTICAL ? horizontalIn(widget) : VERTICAL;
  const mayTurn = MAY_TURN.includes(widget.role) && widget.states.orientation === undefined;
  const across = forward ? other.forward : other.backward;
  const isAllInTabOrder = items.every((item) => item.tabbable || isDisabled(before, item.id));
  const reach =
    current && MAY_JUMP.includes(widget.role)
      ? items.filter((item) => item !== current && compareOrder(before, current.id, item.id) < 0 === forward)
      : expected;
  return expected.length > 0 ? [{ widget, key, current, expected, reach, across, mayTurn, isAllInTabOrder }] : [];
});

const isOnOneOf = outcomeAtom("isOnOneOf", ({ after, altered }, widget: NodeFacts, reach: NodeFacts[]) => {
  const active = activeItem(after, after.focus?.node);
  // In a widget that keeps focus on itself, the selection is all that can move.
  if (active?.id === widget.id) return altered.some(({ to }) => reach.some(({ id }) => id === to.id));
  const line = lineage(after, active?.id).slice(0, 3);
  const opensItsMenu =
    after.layers.length > 0 &&
    altered.some(({ to }) => to.states.expanded === "true" && reach.some(({ id }) => id === to.id));
  return (
    opensItsMenu ||
    reach.some((item) =>
      line.some(({ id, name, role }) => id === item.id || (role === item.role && name !== "" && name === item.name)),
    )
  );
});

const statesNoOrientation = outcomeAtom(
  "statesNoOrientation",
  (step, mayTurn: boolean) => mayTurn && !focusMoved(step),
);

export const compositeArrows = property({
  id: "composite-arrows",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.1.1"],
  pattern: "tabs",
  title: "Arrows move through tabs, menus, radio groups, lists, trees and toolbars",
  harm: "The role tells the user to press the arrows. They do nothing, and the other items may be out of reach.",
  fix: "Move focus to the next and previous item on the arrows of the widget's orientation.",
  example: "if (event.key === 'ArrowRight') tabs[(index + 1) % tabs.length].focus();",
  formula: always(
    forEach(arrowsInComposites, ({ widget, reach, across, mayTurn }) =>
      next(
        or(
          isOnOneOf(widget, reach),
          and(statesNoOrientation(mayTurn), implies(presses(across), next(isOnOneOf(widget, reach)))),
        ),
      ),
    ),
  ),
  target: ({ widget }) => widget,
  explain({ widget, key, current, expected }, { after }) {
    const active = activeItem(after, after.focus?.node);
    const outcome = active?.id === (current ?? widget).id ? "did not move" : `went to ${describe(active)}`;
    return `${key} ${current ? `on ${describe(current)} ` : ""}in ${describe(widget)} ${outcome}, instead of going to ${describe(current ? expected.at(-1) : expected[0])}.`;
  },
  grade: ({ isAllInTabOrder }) => (isAllInTabOrder ? { tier: "review", basis: "apg" } : undefined),
  followUp: ({ across }, _, done) => inTurn(done, across),
});

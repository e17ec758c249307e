import { next, weakUntil } from "../../ltl/formula.ts";
import { focusMoved } from "../../model/focus.ts";
import { pageKey } from "../../model/keys.ts";
import { isListArrow } from "../../model/lists.ts";
import { outcomeAtom, stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { activeItem } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { property } from "../property.ts";

/** Few lists show more items at once. */
const MOST_ARROWS = 20;

const movesInScroller = (step: Transition): boolean =>
  isListArrow(pageKey(step)) && step.after.focus?.activeItem !== undefined && focusMoved(step);

const arrowsInScrollers = stepDomain("arrowsInScrollers", (step) => {
  const [widget, item] = [focused(step.after), step.before.focus?.activeItem ?? step.after.focus?.activeItem];
  return widget && item && movesInScroller(step) ? [{ widget, scrollTop: item.scrollTop }] : [];
});

const inView = stateAtom("inView", ({ focus }) => focus?.activeItem?.inView);

/** The list has followed the item, or the arrows have stopped moving it. */
const followed = outcomeAtom("followed", (step, scrollTop: number) => {
  const item = step.after.focus?.activeItem;
  return !movesInScroller(step) || (item?.inView === true && item.scrollTop !== scrollTop);
});

export const activeItemInView = property({
  id: "active-item-in-view",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.4.7"],
  pattern: "listbox",
  title: "A list scrolls to its active item",
  problem: "List does not scroll to its active item",
  severity: "serious",
  causes: ["key-listener"],
  harm: "The highlight leaves the visible part of the list, so a sighted keyboard user cannot tell what Enter will choose.",
  fix: "Scroll the item into view whenever aria-activedescendant changes. The browser does so only for real focus.",
  example: "option.scrollIntoView({ block: 'nearest' });",
  appliesTo: arrowsInScrollers,
  expects: ({ scrollTop }) => next(weakUntil(inView(), followed(scrollTop))),
  experiment: { next: (_, __, done) => (done < MOST_ARROWS ? { key: "ArrowDown" } : undefined) },
  target: ({ widget }) => widget,
  explain: ({ widget }, { after }) =>
    `The arrows in ${describe(widget)} went to ${describe(activeItem(after, after.focus?.node))}, which stayed out of sight, where the list should have scrolled to it.`,
});

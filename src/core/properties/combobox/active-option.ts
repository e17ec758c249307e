import { next, or } from "../../ltl/formula.ts";
import { pageKey } from "../../model/keys.ts";
import { activeOption, isListArrow, isOption, listInUse, markedIn, type OpenList } from "../../model/lists.ts";
import { outcomeAtom, stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { keyOf } from "../../trace/action.ts";
import { activeItem } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import { labelOf, sameElement } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { contains, isExposed, nodeAt, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

const hasJustOpened = ({ opened }: Transition, { popup }: OpenList): boolean => opened.some((layer) => layer === popup);

function movesHighlight(step: Transition, list: OpenList): boolean {
  const earlier = markedIn(step.before, list);
  const isNew = (item: NodeFacts): boolean => !earlier.some((old) => sameElement(step.after, old, item));
  // The chosen option has a look of its own, which stands out again once the highlight has gone.
  const wasChosen = ({ id }: NodeFacts): boolean => nodeAt(step.before, id)?.states.selected === "true";
  return !hasJustOpened(step, list) && markedIn(step.after, list).some((item) => isNew(item) && !wasChosen(item));
}

/** Libraries write a placeholder id while nothing is active: in an empty list, or one that has just opened. */
function namesAnItem(step: Transition, list: OpenList): boolean {
  const active = focused(step.after)?.active;
  if (active !== null) return active !== undefined;
  const isHighlighted = markedIn(step.after, list).length > 0;
  const hasEntered = !hasJustOpened(step, list) && pageKey(step) === "ArrowDown";
  return list.options.length > 0 && (isHighlighted || hasEntered);
}

const arrowedLists = stepDomain("arrowedLists", (step) => {
  const list = isListArrow(pageKey(step)) ? listInUse(step.after) : undefined;
  return list && (activeOption(step.after) || namesAnItem(step, list) || movesHighlight(step, list)) ? [{ list }] : [];
});

const hasValidActiveOption = stateAtom("hasValidActiveOption", (state, { root, field }: OpenList) => {
  const item = activeItem(state, state.focus?.node);
  if (!item || item.id === field.id || !isExposed(state, item.id)) return false;
  // A screen reader speaks whatever has real focus, so any element in the list will do but the list itself.
  if (item.id === state.focus?.node) return item.role !== "listbox" && contains(state, root, item.id);
  return isOption(item) && [root, ...(field.controls ?? [])].some((id) => contains(state, id, item.id));
});

const optionIsSpoken = outcomeAtom("optionIsSpoken", ({ before, after, announcements }, { root, field }: OpenList) => {
  const isWrittenInField = nodeAt(before, field.id)?.field?.version !== field.field?.version;
  const labels = subtree(after, root).map(labelOf).filter(Boolean);
  const isAnnounced = announcements.some(({ text }) => labels.some((label) => text.includes(label)));
  return field.active !== null && (isWrittenInField || isAnnounced);
});

function faultOf({ active }: NodeFacts): string {
  if (active === undefined) return "an option is highlighted by style alone";
  if (active === null) return "aria-activedescendant names an element that does not exist";
  return "aria-activedescendant names something that is not an exposed option of its list";
}

export const comboboxActiveOption = property({
  id: "combobox-active-option",
  paperId: "L2-05",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  pattern: "combobox",
  title: "A combobox exposes its active option",
  problem: "Combobox does not expose its active option",
  severity: "serious",
  causes: ["key-listener", "click-listener"],
  harm: "The arrows move through the list, and a screen reader says nothing of which option the user is on.",
  fix: "Set aria-activedescendant, on the element that has focus, to the id of the highlighted option.",
  example: "input.setAttribute('aria-activedescendant', option.id);",
  appliesTo: arrowedLists,
  expects: ({ list }) => next(or(hasValidActiveOption(list), optionIsSpoken(list))),
  target: ({ list }) => list.field,
  explain: ({ list: { field } }, { action, after }) =>
    `After ${keyOf(action)} in ${describe(field)}, ${faultOf(focused(after) ?? field)}, where it should expose the active option.`,
});

import { always, forEach, next, or } from "../../ltl/formula.ts";
import { keyOf } from "../../trace/action.ts";
import { activeItem } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import { isInside } from "../../trace/layers.ts";
import { labelOf } from "../../trace/locate.ts";
import { focused, type State } from "../../trace/state.ts";
import { contains, isExposed, nodeAt, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { pageKey } from "../words/keys.ts";
import { activeOption, isListArrow, isOption, type OpenList, openListOf } from "../words/lists.ts";
import { outcomeAtom, stateAtom, stepDomain } from "../words/vocabulary.ts";

const arrowedLists = stepDomain("arrowedLists", (step) => {
  const list = openListOf(step.after);
  if (!isListArrow(pageKey(step)) || !list) return [];
  const marks = (state: State): string =>
    String(state.layers.find(({ node }) => node === list.popup.node)?.marked ?? "");
  const isHighlighted =
    !step.opened.includes(list.popup) && marks(step.after) !== "" && marks(step.after) !== marks(step.before);
  const focus = focused(step.after);
  const isNamed = focus?.active !== undefined && (list.options.length > 0 || focus.active !== null);
  return isHighlighted || isNamed || activeOption(step.after) ? [{ list }] : [];
});

const hasValidActiveOption = stateAtom("hasValidActiveOption", (state, { popup, field }: OpenList) => {
  const item = activeItem(state, state.focus?.node);
  if (!item || !isExposed(state, item.id)) return false;
  // Real focus is spoken whatever it is on.
  if (item.id === state.focus?.node) return item.id !== field.id && isInside(state, popup, item.id);
  return (
    isOption(item) &&
    (isInside(state, popup, item.id) || (field.controls ?? []).some((id) => contains(state, id, item.id)))
  );
});

const optionIsSpoken = outcomeAtom("optionIsSpoken", (step, { field }: OpenList) => {
  const writesIt = nodeAt(step.before, field.id)?.field?.version !== field.field?.version;
  const names = subtree(step.after, step.after.layers.at(-1)?.wrapper).map(labelOf).filter(Boolean);
  return (
    field.active !== null &&
    (writesIt || step.announcements.some(({ text }) => names.some((name) => text.includes(name))))
  );
});

export const comboboxActiveOption = property({
  id: "combobox-active-option",
  paperId: "L2-05",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  pattern: "combobox",
  title: "A combobox exposes its active option",
  harm: "The arrows move through the list, and a screen reader says nothing of which option the user is on.",
  fix: "Set aria-activedescendant, on the element that has focus, to the id of the highlighted option.",
  example: "input.setAttribute('aria-activedescendant', option.id);",
  formula: always(forEach(arrowedLists, ({ list }) => next(or(hasValidActiveOption(list), optionIsSpoken(list))))),
  target: ({ list }) => list.field,
  explain({ list: { field } }, { action, after }) {
    const { active } = focused(after) ?? field;
    const fault =
      active === undefined
        ? "an option is highlighted by style alone"
        : `aria-activedescendant names ${active === null ? "an element that does not exist" : "something that is not an exposed option of its list"}`;
    return `After ${keyOf(action)} in ${describe(field)}, ${fault}, where it should expose the active option.`;
  },
});

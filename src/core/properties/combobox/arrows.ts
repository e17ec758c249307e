import { next } from "../../ltl/formula.ts";
import { mayAct } from "../../model/effect.ts";
import { pageKey } from "../../model/keys.ts";
import {
  activeOption,
  highlightedOption,
  isListArrow,
  listInUse,
  nextItems,
  type OpenList,
} from "../../model/lists.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { eventsOf } from "../../trace/change.ts";
import { describe } from "../../trace/describe.ts";
import { sameElement } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type State } from "../../trace/state.ts";
import { isDisabled } from "../../trace/tree.ts";
import { property } from "../property.ts";

function currentOption(state: State, list: OpenList): NodeFacts | undefined {
  const marked = highlightedOption(state, list);
  return activeOption(state) ?? list.options.find(({ id }) => id === marked?.id);
}

function expectedOptions(state: State, list: OpenList, key: string): NodeFacts[] {
  const current = currentOption(state, list);
  if (current) return nextItems(state, list.options, current, key === "ArrowDown");
  const enabled = list.options.filter(({ id }) => !isDisabled(state, id));
  return key === "ArrowDown" && enabled.length > 1 ? enabled : [];
}

/** Options in rows and columns have no one next option, and a dangling active one has no known place. */
const hasKnownOrder = (state: State): boolean => !state.focus?.tiled && focused(state)?.active !== null;

const arrowsInLists = stepDomain("arrowsInLists", (step) => {
  const { before } = step;
  const [key, list] = [pageKey(step), listInUse(before)];
  if (!isListArrow(key) || !list || !hasKnownOrder(before)) return [];
  const expected = expectedOptions(before, list, key);
  return expected.length > 0 ? [{ list, key, current: currentOption(before, list), expected }] : [];
});

/** Where nothing shows the option, it is unknown. */
const isOnExpected = outcomeAtom("isOnExpected", (step, list: OpenList, expected: NodeFacts[]) => {
  // The highlight that was there before any option was active marked the chosen one. The arrows may start elsewhere.
  if (!activeOption(step.before) && activeOption(step.after)) return true;
  const option = currentOption(step.after, listInUse(step.after) ?? list);
  const isRestyled = eventsOf(step.observation, "restyle").length > 0;
  if (!option) return mayAct(step, list.field) || isRestyled ? undefined : false;
  if (expected.some((each) => sameElement(step.after, each, option))) return true;
  // Typing may take the highlight off the first option and leave it named as active. The arrow then marks it anew.
  const isMarkedAnew = isRestyled && option.id === list.options[0]?.id && !highlightedOption(step.before, list);
  return isMarkedAnew && highlightedOption(step.after, list)?.id === option.id ? undefined : false;
});

export const comboboxArrows = property({
  id: "combobox-arrows",
  paperId: "L2-06",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1"],
  pattern: "combobox",
  title: "Arrows move through a combobox's options",
  problem: "Arrows do not move through a combobox's options",
  severity: "serious",
  causes: ["key-listener", "click-listener"],
  harm: "Some or all of the options cannot be chosen by keyboard.",
  fix: "On ArrowDown and ArrowUp, make the next or previous enabled option of the list as it now stands the active one.",
  example: "if (event.key === 'ArrowDown') activate(shown[Math.min(index + 1, shown.length - 1)]);",
  appliesTo: arrowsInLists,
  expects: ({ list, expected }) => next(isOnExpected(list, expected)),
  target: ({ list }) => list.field,
  explain({ list, key, current, expected }, { after }) {
    const option = currentOption(after, list);
    const outcome = !option || option.id === current?.id ? "did not move" : `went to ${describe(option)}`;
    return `${key} in the list of ${describe(list.field)} ${outcome}, instead of going to ${describe(current ? expected.at(-1) : expected[0])}.`;
  },
});

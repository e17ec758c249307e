import { always, forEach, implies, next, or } from "../../ltl/formula.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { RANGE_ROLES } from "../../trace/roles.ts";
import { focused } from "../../trace/state.ts";
import { isDisabled, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { inTurn, pageKey, presses } from "../words/keys.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

const OPPOSITES: Readonly<Record<string, string>> = {
  ArrowRight: "ArrowLeft",
  ArrowLeft: "ArrowRight",
  ArrowUp: "ArrowDown",
  ArrowDown: "ArrowUp",
};

export const isRange = (node: NodeFacts): boolean =>
  RANGE_ROLES.has(node.role) && (node.role !== "separator" || node.states.valuenow !== undefined);

const arrowsOnRanges = stepDomain("arrowsOnRanges", (step) => {
  const [range, key = ""] = [focused(step.before), pageKey(step)];
  const opposite = OPPOSITES[key];
  if (!range || !opposite || !isRange(range) || range.states.readonly || isDisabled(step.before, range.id)) return [];
  const isVertical = key === "ArrowUp" || key === "ArrowDown";
  const { valuemin, valuemax } = range.states;
  if ((range.role === "spinbutton" && !isVertical) || (valuemin !== undefined && valuemin === valuemax)) return [];
  const across = range.role === "spinbutton" ? key : isVertical ? "ArrowRight" : "ArrowUp";
  return [{ range, key, opposite, across }];
});

const valueOfRange = (node: NodeFacts | undefined): string =>
  JSON.stringify([node?.states.valuenow, node?.states.valuetext, node?.field?.version]);

const valueMoved = outcomeAtom(
  "valueMoved",
  ({ before, after }, range: NodeFacts) =>
    valueOfRange(nodeAt(before, range.id)) !== valueOfRange(nodeAt(after, range.id)),
);

export const rangeArrows = property({
  id: "range-arrows",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1", "4.1.2"],
  pattern: "slider",
  title: "Arrows move a slider, spin button or splitter",
  harm: "The value can be set only by dragging, or it changes and a screen reader is not told.",
  fix: 'Use <input type="range"> or <input type="number">. Otherwise change the value, and aria-valuenow with it, on the arrow keys.',
  example: "if (event.key === 'ArrowRight') thumb.ariaValueNow = ++value;",
  // It may be at a limit that it does not state, such as another thumb, so the other directions are tried too.
  formula: always(
    forEach(arrowsOnRanges, ({ range, opposite, across }) =>
      next(
        or(
          valueMoved(range),
          implies(presses(opposite), next(or(valueMoved(range), implies(presses(across), next(valueMoved(range)))))),
        ),
      ),
    ),
  ),
  target: ({ range }) => range,
  explain: ({ range, key, opposite }) =>
    `${key} and ${opposite} on ${describe(range)} left its exposed value as it was, where they should have changed it.`,
  followUp: ({ opposite, across }, _, done) => inTurn(done, opposite, across),
});

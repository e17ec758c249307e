import { implies, next, or } from "../../ltl/formula.ts";
import { focusMoved } from "../../model/focus.ts";
import { inTurn, pageKey, presses } from "../../model/keys.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { reaches } from "../../trace/range.ts";
import { isGrid, RANGE_ROLES, takesText } from "../../trace/roles.ts";
import { focused, type State } from "../../trace/state.ts";
import { closest, isDisabled, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

const OPPOSITES: Readonly<Record<string, string>> = {
  ArrowRight: "ArrowLeft",
  ArrowLeft: "ArrowRight",
  ArrowUp: "ArrowDown",
  ArrowDown: "ArrowUp",
};

const isVertical = (key: string): boolean => key === "ArrowUp" || key === "ArrowDown";

export const isRange = (node: NodeFacts): boolean =>
  RANGE_ROLES.has(node.role) && (node.role !== "separator" || node.states.valuenow !== undefined);

function isAdjustable(state: State, range: NodeFacts): boolean {
  const { readonly, valuemin, valuemax } = range.states;
  return isRange(range) && !readonly && !reaches(valuemin, valuemax) && !isDisabled(state, range.id);
}

/** An arrow of the other axis that leads away from the limit that the value is at. A spin button has only one axis. */
function keyAcross({ role, states }: NodeFacts, key: string): string {
  if (role === "spinbutton") return key;
  const isAtMaximum = reaches(states.valuenow, states.valuemax);
  if (isVertical(key)) return isAtMaximum ? "ArrowLeft" : "ArrowRight";
  // A slider's value grows upwards, and a splitter's or scroll bar's downwards.
  return isAtMaximum === (role === "slider") ? "ArrowDown" : "ArrowUp";
}

const arrowsOnRanges = stepDomain("arrowsOnRanges", (step) => {
  const [range, key = ""] = [focused(step.before), pageKey(step)];
  const opposite = OPPOSITES[key];
  if (!range || !opposite || !isAdjustable(step.before, range)) return [];
  const movesCaret = range.role === "spinbutton" && !isVertical(key);
  // The browser steps a number field. If its value stays, that is a limit, which holds for the pointer too.
  const isSteppedByBrowser = range.field?.type === "number" && !step.prevented;
  return movesCaret || isSteppedByBrowser ? [] : [{ range, key, opposite, across: keyAcross(range, key) }];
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
  problem: "Arrows do not change the value",
  severity: "critical",
  causes: ["key-listener", "click-listener"],
  harm: "The value can be set only by dragging, or it changes and a screen reader is not told.",
  fix: 'Use <input type="range"> or <input type="number">. Otherwise change the value, and aria-valuenow with it, on the arrow keys.',
  example: "if (event.key === 'ArrowRight') thumb.ariaValueNow = ++value;",
  appliesTo: arrowsOnRanges,
  // It may be at a limit that it does not state, such as another thumb, so the other directions are tried too.
  expects: ({ range, opposite, across }) =>
    next(
      or(
        valueMoved(range),
        implies(presses(opposite), next(or(valueMoved(range), implies(presses(across), next(valueMoved(range)))))),
      ),
    ),
  exceptions: {
    typedCell: {
      reason: "A number field in a grid is typed in, and its arrows go from cell to cell.",
      applies: ({ range }, step) =>
        takesText(range) && focusMoved(step) && closest(step.before, range.id, isGrid) !== undefined,
    },
  },
  experiment: {
    suspects: ({ range: { states } }) => ![states.valuemin, states.valuemax].includes(states.valuenow),
    next: ({ opposite, across }, _, done) => inTurn(done, opposite, across),
  },
  target: ({ range }) => range,
  explain: ({ range, key, opposite }) =>
    `${key} and ${opposite} on ${describe(range)} left its exposed value as it was, where they should have changed it.`,
});

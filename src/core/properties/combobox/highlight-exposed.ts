import { and, implies, next, not } from "../../ltl/formula.ts";
import { effectOf } from "../../model/effect.ts";
import { editsText, inTurn, isProbe, presses } from "../../model/keys.ts";
import { listInUse } from "../../model/lists.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { causedEvents } from "../../trace/change.ts";
import { compositeOf } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { hasNoRole, takesText } from "../../trace/roles.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { contains } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** Two arrows pass over this many rows, whether or not the first is highlighted at the start. */
const FEWEST_ROWS = 2;

/** A field that was typed in, or a Tab stop with no role. */
function mayOffer(step: Transition, control: NodeFacts): boolean {
  if (control.active !== undefined || compositeOf(step.after, control.id)) return false;
  if (!takesText(control)) return hasNoRole(control) && control.tabbable === true;
  return editsText(step) && /^(text|search|email|url|textarea|rich)$/.test(control.field?.type ?? "");
}

/** Lines of mere text have come, which are not known to be a list. `combobox-active-option` judges those that are. */
const offeredRows = stepDomain("offeredRows", (step) => {
  const { after, shown, gained } = step;
  const control = focused(after);
  if (!control || shown.length === 0 || isProbe(step) || step.viewReplaced) return [];
  // An editor draws its lines anew on each key, and highlights the one that has the caret.
  if (step.lost.length > 0) return [];
  if (!mayOffer(step, control) || listInUse(after) || shown.some(({ controls }) => controls > 0)) return [];
  const boxes = shown.map(({ node }) => node).filter((id) => !(takesText(control) && contains(after, control.id, id)));
  const rows = gained.filter(({ node, visible }) => visible && boxes.some((box) => contains(after, box, node)));
  return rows.length >= FEWEST_ROWS ? [{ control, boxes, down: "ArrowDown" }] : [];
});

/** At least `count` parts of the boxes were restyled, and nothing that a screen reader follows has changed. */
const restylesSilently = (count: number) => (step: Transition, boxes: NodeId[]) => {
  const { focus, state, value, content, speech } = effectOf(step);
  if ([focus, state, value, content, speech].some((part) => part !== false)) return false;
  const restyled = causedEvents(step.observation, "restyle").map(({ node }) => node);
  return new Set(restyled.filter((id) => boxes.some((box) => contains(step.after, box, id)))).size >= count;
};

const highlightsSilently = outcomeAtom("highlightsSilently", restylesSilently(1));

const movesHighlightSilently = outcomeAtom("movesHighlightSilently", restylesSilently(FEWEST_ROWS));

export const highlightExposed = property({
  id: "highlight-exposed",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  pattern: "combobox",
  title: "Suggestions with no role tell which of them is highlighted",
  problem: "Arrows move a highlight that a screen reader cannot follow",
  severity: "serious",
  causes: ["key-listener", "change"],
  harm: "The arrows move through a list, and a screen reader says nothing of the list or of the row that the user is on.",
  fix: 'Give the control role="combobox", the list role="listbox" and its rows role="option". Name the highlighted one in aria-activedescendant.',
  example: '<input role="combobox" aria-expanded="true" aria-controls="people" aria-activedescendant="ada">',
  appliesTo: offeredRows,
  expects: ({ boxes, down }) => {
    const again = and(presses(down), next(movesHighlightSilently(boxes)));
    return next(implies(presses(down), next(not(and(highlightsSilently(boxes), again)))));
  },
  experiment: { next: ({ down }, _, done) => inTurn(done, down, down) },
  target: ({ control }) => control,
  explain: ({ control }) =>
    `ArrowDown on ${describe(control)} moved a highlight through the rows that it had shown, by style alone, where it should expose the active one.`,
  yieldsTo: ["combobox-active-option"],
});

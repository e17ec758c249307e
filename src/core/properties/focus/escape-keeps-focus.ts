import { and, next, not } from "../../ltl/formula.ts";
import { focusMoved, tabStops } from "../../model/focus.ts";
import { inTurn, pageKey, presses, pressesTab } from "../../model/keys.ts";
import { isAtRest, opensOrClosesLayer } from "../../model/layers.ts";
import { outcomeAtom, stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { describe } from "../../trace/describe.ts";
import { locatorOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type State } from "../../trace/state.ts";
import { isShown, nodeAt } from "../../trace/tree.ts";
import { type Lead, property } from "../property.ts";

/** Leaving a search box or another single line by Escape is a convention of pages that have shortcuts. */
const isTextArea = ({ field }: NodeFacts): boolean => field?.type === "textarea" || field?.type === "rich";

const blurredTextAreas = stepDomain("blurredTextAreas", (step) => {
  const { before, after } = step;
  const field = focused(before);
  if (pageKey(step) !== "Escape" || !field || !isTextArea(field) || after.focus) return [];
  const stays = isShown(after, field.id) && nodeAt(after, field.id)?.tabbable === true;
  if (!stays || opensOrClosesLayer(step) || step.viewReplaced) return [];
  return [{ field, back: "Shift+Tab" }];
});

const isFocused = stateAtom("isFocused", (state, field: NodeFacts) => state.focus?.node === field.id || undefined);

const leavesField = outcomeAtom("leavesField", focusMoved);

const leadsIn = (state: State): Lead[] =>
  (isAtRest(state) ? tabStops(state) : [])
    .filter(isTextArea)
    .map((field) => ({ sample: `Escape in ${field.place}`, at: locatorOf(state, field), action: { key: "Escape" } }));

export const escapeKeepsFocus = property({
  id: "escape-keeps-focus",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.4.3"],
  title: "Escape in a text area leaves focus somewhere",
  problem: "Text area drops focus on Escape",
  severity: "moderate",
  causes: ["focus", "key-listener"],
  harm: "A screen reader falls silent or starts again from the top, and a keyboard user cannot see where they are.",
  fix: "Leave focus in the text area, or move it to an element near it, in the place of calling blur().",
  example: "if (event.key === 'Escape') composer.focus();",
  appliesTo: blurredTextAreas,
  // An editor that indents with Tab needs Escape as its way out, so the fault is certain only where Tab leaves too.
  expects: ({ field, back }) => {
    const tabLeaves = and(isFocused(field), pressesTab(), next(leavesField()));
    return next(not(and(pressesTab(), next(and(presses(back), next(tabLeaves))))));
  },
  experiment: { leads: leadsIn, next: ({ back }, _, done) => inTurn(done, "Tab", back, "Tab") },
  target: ({ field }) => field,
  explain: ({ field }) =>
    `Escape in ${describe(field)} left focus on the page body, where it should have stayed or moved to an element near it.`,
});

import { always, forEach, next } from "../../ltl/formula.ts";
import { describeAction } from "../../trace/action.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { isDisabled, isExposed, isRendered, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { hasExposedFocus } from "../words/focus.ts";
import { activationOf } from "../words/keys.ts";
import { isAtRest, isModal } from "../words/layers.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

const isSamePageLink = (step: Transition, control: NodeFacts): boolean =>
  control.href?.includes("#") === true && (control.target !== undefined || step.after.nodes.has(control.id));

const invalidatingActivations = stepDomain("invalidatingActivations", (step) => {
  const { before, after } = step;
  const holder = focused(before);
  if (!activationOf(step) || !holder || step.viewReplaced || step.opened.some(isModal) || isSamePageLink(step, holder))
    return [];
  const isInvalidated = !isExposed(after, holder.id) || !nodeAt(after, holder.id)?.focusable || !after.focus;
  // An open popup may hide the rest of the page from the accessibility tree for as long as it is open.
  const staysUnderPopup = after.focus?.node === holder.id && !isAtRest(after);
  return isInvalidated && !staysUnderPopup ? [{ control: holder }] : [];
});

/** Unknown while the page is still at work: it may put focus back when it has done. */
const focusSurvives = outcomeAtom("exposedFocus", ({ after, observation }, control: NodeFacts) => {
  if (hasExposedFocus(after)) return true;
  const isBusy = isDisabled(after, control.id) || after.layers.some(({ kind }) => kind === "veil");
  return observation.wait === "patient" && observation.pending && isBusy ? undefined : false;
});

function fateOf({ after }: Transition, control: NodeFacts): string {
  if (!isRendered(after, control.id)) return "it was removed or hidden";
  return isDisabled(after, control.id) ? "it was disabled" : "it lost focus";
}

export const focusSurvivesActivation = property({
  id: "focus-survives-activation",
  paperId: "L2-01",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.4.3"],
  title: "Focus survives the removal of the control that was activated",
  harm: "A screen reader falls silent or starts again from the top, and a keyboard user cannot see where they are.",
  fix: "Before removing, hiding or disabling the focused control, move focus to the next sensible place. Prefer aria-disabled while it is busy.",
  example: "(row.nextElementSibling?.querySelector('button') ?? heading).focus();\nrow.remove();",
  formula: always(forEach(invalidatingActivations, ({ control }) => next(focusSurvives(control)))),
  target: ({ control }) => control,
  explain: ({ control }, step) =>
    `After ${describeAction(step.action)} on ${describe(control)}, ${fateOf(step, control)}, and focus was left on ${step.after.focus ? "something hidden" : "the page body"} instead of moving to an element near it.`,
  yieldsTo: ["dialog-returns-focus", "view-change-orients"],
});

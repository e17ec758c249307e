import { always, forEach, next, not } from "../../ltl/formula.ts";
import { describeAction, isActivation, isArrow, isTyping, keyOf } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { takesText } from "../../trace/roles.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { property } from "../property.ts";
import { changesUrl, leavesPage } from "../words/feedback.ts";
import { focusMoved } from "../words/focus.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

const edits = stepDomain("edits", (step) => {
  const { action, before } = step;
  const field = focused(before);
  if (!field || before.focus?.pickerOpen) return [];
  const choosesByArrow = isArrow(action) && (field.tag === "select" || field.role === "radio");
  const ticks = keyOf(action) === "Space" && field.role === "checkbox";
  return choosesByArrow || ticks || (isTyping(action) && takesText(field)) ? [{ field }] : [];
});

/** A box of a one-time code passes focus to the next box, which is no loss of focus. */
function contextChangeOf(step: Transition): string | undefined {
  if (leavesPage(step)) return "went to another page";
  if (step.observation.effects.some(({ kind }) => kind === "window")) return "opened a window";
  if (step.viewReplaced && changesUrl(step) && focusMoved(step)) return "went to another view";
  return step.after.focus || isActivation(step.action) ? undefined : "dropped focus on the page body";
}

const contextChanged = outcomeAtom("contextChanged", (step) => contextChangeOf(step) !== undefined);

/** A label this long is a sentence, and may be the warning that WCAG 3.2.2 asks for. */
const INSTRUCTION_LENGTH = 40;

export const inputKeepsContext = property({
  id: "input-keeps-context",
  tier: "violation",
  basis: "wcag",
  wcag: ["3.2.2"],
  title: "Changing a field's value changes no context",
  harm: "A keyboard user passes through each option on the way to theirs, and is taken away at the first.",
  fix: "Act when a button is pressed, and keep the field in the page while its value changes.",
  example: '<select id="language">…</select> <button>Go</button>',
  formula: always(forEach(edits, () => next(not(contextChanged())))),
  target: ({ field }) => field,
  explain: ({ field }, step) =>
    `${capitalise(describeAction(step.action))} in ${describe(field)} ${contextChangeOf(step)}, where it should only have changed the value.`,
  grade: ({ field }, step) =>
    step.after.focus !== undefined || leavesPage(step)
      ? field.description || field.name.length > INSTRUCTION_LENGTH
        ? { tier: "review" }
        : undefined
      : undefined,
  judgesLeaving: true,
});

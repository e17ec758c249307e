import { next, not } from "../../ltl/formula.ts";
import { changesUrl, hasSideEffect, leavesPage } from "../../model/effect.ts";
import { focusMoved } from "../../model/focus.ts";
import { withItsGroups } from "../../model/forms.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { describeAction, isActivation, isArrow, isTyping, keyOf } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { takesText } from "../../trace/roles.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { property } from "../property.ts";

const edits = stepDomain("edits", (step) => {
  const { action, before } = step;
  const field = focused(before);
  if (!field || before.focus?.pickerOpen) return [];
  const choosesByArrow = isArrow(action) && (field.tag === "select" || field.role === "radio");
  const ticks = keyOf(action) === "Space" && field.role === "checkbox";
  return choosesByArrow || ticks || (isTyping(action) && takesText(field)) ? [{ field }] : [];
});

/** An arrow that edits a native list or radio group should leave focus in it. A toolbar's arrows may go on. */
function throwsFocusOut(step: Transition, field: NodeFacts): boolean {
  const focus = focused(step.after);
  const isEdited = step.observation.events.some(({ type }) => type === "edit");
  if (!focus || !isArrow(step.action) || !isEdited || !focusMoved(step)) return false;
  return field.tag === "select" ? focus.place !== field.place : focus.role !== "radio";
}

const losesFocus = (step: Transition): boolean => !step.after.focus && !leavesPage(step);

/** Typing may pass focus on, as the boxes of a one-time code do. */
function contextChangeOf(step: Transition, field: NodeFacts): string | undefined {
  if (leavesPage(step)) return "went to another page";
  if (hasSideEffect(step, "window")) return "opened a window";
  if (step.viewReplaced && changesUrl(step) && focusMoved(step)) return "went to another view";
  if (throwsFocusOut(step, field)) return `moved focus to ${describe(focused(step.after))}`;
  // `focus-survives-activation` reports focus that is lost on Space.
  return losesFocus(step) && !isActivation(step.action) ? "dropped focus on the page body" : undefined;
}

const contextChanged = outcomeAtom(
  "contextChanged",
  (step, field: NodeFacts) => contextChangeOf(step, field) !== undefined,
);

/** A label this long is a sentence. */
const INSTRUCTION_LENGTH = 40;

const hasInstructions = (state: State, field: NodeFacts): boolean =>
  field.field?.introduced === true ||
  withItsGroups(state, field).some(({ name, description }) => description || name.length > INSTRUCTION_LENGTH);

export const inputKeepsContext = property({
  id: "input-keeps-context",
  tier: "violation",
  basis: "wcag",
  wcag: ["3.2.2"],
  title: "Changing a field's value changes no context",
  problem: "Changing a field changes the context",
  severity: "serious",
  causes: ["focus", "handler"],
  harm: "A keyboard user passes through each option on the way to theirs, and is taken away at the first.",
  fix: "Act when a button is pressed, and keep the field in the page while its value changes.",
  example: '<select id="language">…</select> <button>Go</button>',
  appliesTo: edits,
  expects: ({ field }) => next(not(contextChanged(field))),
  exceptions: {
    warned: {
      reason: "The field has instructions, which may be the warning that WCAG 3.2.2 asks for.",
      applies: ({ field }, step) => hasInstructions(step.before, field) && !losesFocus(step),
      review: true,
    },
  },
  target: ({ field }) => field,
  explain: ({ field }, step) =>
    `${capitalise(describeAction(step.action))} in ${describe(field)} ${contextChangeOf(step, field)}, where it should only have changed the value.`,
  judgesLeaving: true,
});

import { always, forEach, implies, next, or } from "../../ltl/formula.ts";
import { isActivation } from "../../trace/action.ts";
import { capitalise, describe, describeLayer } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused } from "../../trace/state.ts";
import { property } from "../property.ts";
import { hasExposedFocus, hasFocus, isAvailable } from "../words/focus.ts";
import { activationOf, pageKey } from "../words/keys.ts";
import { isModal } from "../words/layers.ts";
import { stateAtom, stepDomain } from "../words/vocabulary.ts";

const closingDialogs = stepDomain("closingDialogs", (step) => {
  const key = pageKey(step);
  const dialog = step.closed.find(isModal);
  const goesOn =
    step.opened.some(isModal) || step.viewReplaced || step.after.layers.some(({ kind }) => kind === "veil");
  const isClosedByUser = key === "Escape" || isActivation(step.action);
  return dialog?.invoker && isClosedByUser && !goesOn
    ? [{ dialog, invoker: dialog.invoker, closer: activationOf(step)?.control }]
    : [];
});

/** What a button did may call for focus elsewhere: on the row that it added, say. */
const focusPlacedByButton = stateAtom(
  "focusPlacedByButton",
  (state, closer: NodeFacts | undefined) =>
    closer !== undefined && hasExposedFocus(state) && state.focus?.node !== closer.id,
);

export const dialogReturnsFocus = property({
  id: "dialog-returns-focus",
  paperId: "L2-21",
  tier: "violation",
  basis: "apg",
  wcag: ["2.4.3"],
  pattern: "dialog-modal",
  title: "Closing a dialog returns focus to what opened it",
  harm: "The user is thrown to the top of the page and must find their place again.",
  fix: "Remember the focused element when the dialog opens, and focus it when the dialog closes.",
  example: "const invoker = document.activeElement;\n// …when the dialog has closed:\ninvoker.focus();",
  formula: always(
    forEach(closingDialogs, ({ invoker, closer }) =>
      next(implies(isAvailable(invoker), or(hasFocus(invoker), focusPlacedByButton(closer)))),
    ),
  ),
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog, invoker, closer }, { after }) =>
    `${capitalise(describeLayer(dialog))} closed on ${closer ? describe(closer) : "Escape"}, and focus went to ${describe(focused(after))} instead of ${describe(invoker.node)}.`,
});

import { implies, next } from "../../ltl/formula.ts";
import { fellToFrame, hasExposedFocus, hasFocus, isAvailable } from "../../model/focus.ts";
import { activationOf, pageKey } from "../../model/keys.ts";
import { isModal } from "../../model/layers.ts";
import { stepDomain } from "../../model/vocabulary.ts";
import { isActivation } from "../../trace/action.ts";
import { activeItem, compositeOf, itemAt } from "../../trace/composite.ts";
import { capitalise, describe, describeLayer } from "../../trace/describe.ts";
import { isInside, isLoadingOverlay } from "../../trace/layers.ts";
import { successor } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type State } from "../../trace/state.ts";
import { contains } from "../../trace/tree.ts";
import { property } from "../property.ts";

const closingDialogs = stepDomain("closingDialogs", (step) => {
  const dialog = step.closed.find(isModal);
  const isClosedByUser = pageKey(step) === "Escape" || isActivation(step.action);
  if (!dialog?.invoker || !isClosedByUser) return [];
  return [{ dialog, invoker: dialog.invoker, closer: activationOf(step)?.control }];
});

function isOnItemOf(state: State, control: NodeFacts | undefined): boolean {
  const [widget, active] = [compositeOf(state, control?.parent), activeItem(state, state.focus?.node)];
  if (!widget || !active) return false;
  return itemAt(state, widget, active.id)?.id === active.id && contains(state, active.id, control?.id);
}

export const dialogReturnsFocus = property({
  id: "dialog-returns-focus",
  paperId: "L2-21",
  tier: "violation",
  basis: "apg",
  wcag: ["2.4.3"],
  pattern: "dialog-modal",
  title: "Closing a dialog returns focus to what opened it",
  problem: "Dialog drops focus when it closes",
  severity: "serious",
  causes: ["focus", "handler"],
  harm: "The user is thrown to the top of the page and must find their place again.",
  fix: "Remember the focused element when the dialog opens, and focus it when the dialog closes.",
  example: "const invoker = document.activeElement;\n// …when the dialog has closed:\ninvoker.focus();",
  appliesTo: closingDialogs,
  expects: ({ invoker }) => next(implies(isAvailable(invoker), hasFocus(invoker))),
  exceptions: {
    itemOfInvoker: {
      reason: "Focus went to the row, cell or item that holds the invoker, from which the widget's arrows go on.",
      applies: ({ invoker }, { after }) => isOnItemOf(after, successor(after, invoker)),
    },
    leadsOn: {
      reason: "Another dialog, another view or a loading overlay follows, and decides where focus belongs.",
      applies: (_, { opened, viewReplaced, after }) =>
        opened.some(isModal) || viewReplaced || after.layers.some(isLoadingOverlay),
    },
    placedByButton: {
      reason: "A button closed the dialog and put focus on something exposed, such as the row that it added.",
      applies: ({ dialog, closer }, step) =>
        closer !== undefined &&
        hasExposedFocus(step.after) &&
        !isInside(step.before, dialog, step.after.focus?.node) &&
        !fellToFrame(step),
    },
    gallery: {
      reason: "A gallery gives focus to the thumbnail of the picture that was last on show.",
      applies: ({ invoker: { node } }, { after }) =>
        [node, focused(after)].every((each) => each?.pictorial && each.place === node.place),
    },
  },
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog, invoker, closer }, { after }) =>
    `${capitalise(describeLayer(dialog))} closed on ${closer ? describe(closer) : "Escape"}, and focus went to ${describe(focused(after))} instead of ${describe(invoker.node)}.`,
});

import { implies, next, or } from "../../ltl/formula.ts";
import { fellToFrame, hasExposedFocus, hasFocus, isAvailable } from "../../model/focus.ts";
import { activationOf, pageKey } from "../../model/keys.ts";
import { isModal } from "../../model/layers.ts";
import { outcomeAtom, stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { isActivation } from "../../trace/action.ts";
import { capitalise, describe, describeLayer } from "../../trace/describe.ts";
import { isInside, type OpenLayer } from "../../trace/layers.ts";
import type { Remembered } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { property } from "../property.ts";

/** Another dialog, another view or a wait follows, and decides where focus belongs. */
const leadsOn = ({ opened, viewReplaced, after }: Transition): boolean =>
  opened.some(isModal) || viewReplaced || after.layers.some(({ kind }) => kind === "veil");

const closingDialogs = stepDomain("closingDialogs", (step) => {
  const dialog = step.closed.find(isModal);
  const isClosedByUser = pageKey(step) === "Escape" || isActivation(step.action);
  if (!dialog?.invoker || !isClosedByUser || leadsOn(step)) return [];
  return [{ dialog, invoker: dialog.invoker, closer: activationOf(step)?.control }];
});

/** What a button did may call for focus elsewhere: on the row that it added, say. */
const focusPlacedByButton = outcomeAtom(
  "focusPlacedByButton",
  (step, dialog: OpenLayer, closer: NodeFacts | undefined) => {
    const { before, after } = step;
    const isLeftBehind = isInside(before, dialog, after.focus?.node) || fellToFrame(step);
    return closer !== undefined && hasExposedFocus(after) && !isLeftBehind;
  },
);

/** A gallery gives focus to the thumbnail of the picture that was last on show. */
const focusOnLikeThumbnail = stateAtom("focusOnLikeThumbnail", (state, { node }: Remembered) => {
  const focus = focused(state);
  return node.pictorial === true && focus?.pictorial === true && focus.place === node.place;
});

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
  appliesTo: closingDialogs,
  expects: ({ dialog, invoker, closer }) =>
    next(
      implies(
        isAvailable(invoker),
        or(hasFocus(invoker), focusPlacedByButton(dialog, closer), focusOnLikeThumbnail(invoker)),
      ),
    ),
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog, invoker, closer }, { after }) =>
    `${capitalise(describeLayer(dialog))} closed on ${closer ? describe(closer) : "Escape"}, and focus went to ${describe(focused(after))} instead of ${describe(invoker.node)}.`,
});

import { always, forEach, next, or } from "../../ltl/formula.ts";
import { capitalise, describeLayer } from "../../trace/describe.ts";
import type { OpenLayer } from "../../trace/layers.ts";
import { isControl } from "../../trace/roles.ts";
import { isExposed, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { openingDialogs } from "../words/layers.ts";
import { stateAtom } from "../words/vocabulary.ts";

const hasNamedAction = stateAtom("hasNamedAction", (state, dialog: OpenLayer) =>
  subtree(state, dialog.wrapper).some(
    (node) =>
      node.focusable && (node.tag === "iframe" || (isControl(node) && node.name !== "")) && isExposed(state, node.id),
  ),
);

/** It shows progress, or the page has yet to do something that may close or fill it. */
const isPassing = stateAtom("isPassing", (state, dialog: OpenLayer) => {
  const showsProgress = subtree(state, dialog.wrapper).some((node) => node.role === "progressbar" || node.states.busy);
  return (
    showsProgress ||
    state.via?.observation.pending === true ||
    state.via?.shown.some(({ spinning }) => spinning) === true
  );
});

export const dialogHasAction = property({
  id: "dialog-has-action",
  paperId: "L2-18",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1"],
  pattern: "dialog-modal",
  title: "A modal dialog has a named control",
  harm: "With no control to reach, a keyboard or screen-reader user cannot tell how to go on or get out.",
  fix: "Give the dialog a real button that closes it or acts on it.",
  example: '<button type="button">Close</button>',
  formula: always(forEach(openingDialogs, ({ dialog }) => next(or(hasNamedAction(dialog), isPassing(dialog))))),
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog }) =>
    `${capitalise(describeLayer(dialog))} opened with no named control that can take focus, where it should have at least one.`,
  yieldsTo: ["has-name"],
});

import { next } from "../../ltl/formula.ts";
import { openingDialogs, showsProgress } from "../../model/layers.ts";
import { stateAtom } from "../../model/vocabulary.ts";
import { capitalise, describeLayer } from "../../trace/describe.ts";
import type { OpenLayer } from "../../trace/layers.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isComposite, isControl } from "../../trace/roles.ts";
import { isExposed, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** These have controls of their own, which the page cannot see or does not focus. */
const holdsControls = (node: NodeFacts): boolean =>
  ["iframe", "video", "audio"].includes(node.tag) || isComposite(node);

const isNamedAction = (node: NodeFacts): boolean =>
  node.focusable === true && (holdsControls(node) || (isControl(node) && node.name !== ""));

const hasNamedAction = stateAtom("hasNamedAction", (state, dialog: OpenLayer) =>
  subtree(state, dialog.wrapper).some((node) => isNamedAction(node) && isExposed(state, node.id)),
);

export const dialogHasAction = property({
  id: "dialog-has-action",
  paperId: "L2-18",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1"],
  pattern: "dialog-modal",
  title: "A modal dialog has a named control",
  problem: "Dialog has no named control",
  severity: "serious",
  harm: "With no control to reach, a keyboard or screen-reader user cannot tell how to go on or get out.",
  fix: "Give the dialog a real button that closes it or acts on it.",
  example: '<button type="button">Close</button>',
  appliesTo: openingDialogs,
  expects: ({ dialog }) => next(hasNamedAction(dialog)),
  exceptions: {
    loading: {
      reason: "The dialog shows progress, or the page has work under way that may close or fill it.",
      applies: ({ dialog }, { after, observation, shown }) =>
        showsProgress(after, dialog) || observation.pending === true || shown.some(({ spinning }) => spinning),
    },
  },
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog }, { after }) =>
    isExposed(after, dialog.node)
      ? `${capitalise(describeLayer(dialog))} opened with no named control that can take focus, where it should have at least one.`
      : `${capitalise(describeLayer(dialog))} opened while hidden from screen readers, which are offered none of its controls.`,
  yieldsTo: ["has-name"],
});

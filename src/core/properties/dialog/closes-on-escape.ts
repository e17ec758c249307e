import { and, implies, next, not, or } from "../../ltl/formula.ts";
import { ESCAPE_WAS_SPENT, escapeWasSpent } from "../../model/escape.ts";
import { inTurn, pageKey, pressesEscape } from "../../model/keys.ts";
import { hasControls, isModal, isOpen, showsProgress, topLayer } from "../../model/layers.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { capitalise, describeLayer } from "../../trace/describe.ts";
import type { OpenLayer } from "../../trace/layers.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isButtonOrLink } from "../../trace/roles.ts";
import { focused, type State } from "../../trace/state.ts";
import { isDisabled, isExposed, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

const escapesInDialogs = stepDomain("escapesInDialogs", (step) => {
  const top = topLayer(step.before);
  return pageKey(step) === "Escape" && top && isModal(top) ? [{ dialog: top }] : [];
});

const choicesIn = (state: State, dialog: OpenLayer): NodeFacts[] =>
  subtree(state, dialog.wrapper).filter(
    ({ id, role }) => isButtonOrLink(role) && isExposed(state, id) && !isDisabled(state, id),
  );

const isStop = ({ tabbable }: NodeFacts): boolean => tabbable === true;

function insistsOnAnswer(state: State, dialog: OpenLayer): boolean {
  const choices = choicesIn(state, dialog);
  const mayInsist = dialog.facts.role === "alertdialog" || dialog.openedBy === "itself";
  return mayInsist && choices.length > 0 && choices.every(isStop);
}

/** An editor that indents with Tab takes one Escape to give Tab back, and changes nothing that can be seen. */
const editorTookKey = outcomeAtom("editorTookKey", ({ before, prevented }) => {
  const type = focused(before)?.field?.type;
  return (type === "textarea" || type === "rich") && prevented;
});

export const dialogClosesOnEscape = property({
  id: "dialog-closes-on-escape",
  paperId: "L2-20",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1"],
  pattern: "dialog-modal",
  title: "Escape closes a modal dialog",
  problem: "Dialog ignores Escape",
  severity: "moderate",
  causes: ["key", "layer-listener", "change"],
  harm: "The user must hunt for a close button, and is stuck if there is none that the keyboard can reach.",
  fix: "Close the topmost dialog on Escape. A <dialog> opened with showModal() does so by itself.",
  example: "dialog.addEventListener('keydown', (event) => event.key === 'Escape' && close());",
  appliesTo: escapesInDialogs,
  expects: ({ dialog }) =>
    next(or(not(isOpen(dialog)), and(editorTookKey(), implies(pressesEscape(), next(not(isOpen(dialog))))))),
  experiment: { suspects: () => true, next: (_, __, done) => inTurn(done, "Escape") },
  exceptions: {
    spent: { reason: ESCAPE_WAS_SPENT, applies: ({ dialog }, step) => escapeWasSpent(step, dialog) },
    progress: {
      reason: "The dialog only shows the progress of work that no button cancels.",
      applies: ({ dialog }, { before }) => showsProgress(before, dialog) && !hasControls(before, dialog),
    },
    insistent: {
      reason: "An alert or a consent wall may insist on an answer, if Tab reaches all of its buttons.",
      applies: ({ dialog }, { after }) => insistsOnAnswer(after, dialog),
      review: true,
    },
  },
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog }) => `${capitalise(describeLayer(dialog))} stayed open on Escape, where it should have closed.`,
  grade: ({ dialog }, { after }) =>
    choicesIn(after, dialog).some(isStop) ? undefined : { basis: "wcag", wcag: ["2.1.1", "2.1.2"] },
  yieldsTo: ["dialog-takes-focus"],
});

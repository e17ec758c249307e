import { always, forEach, next, not, or } from "../../ltl/formula.ts";
import { capitalise, describeLayer } from "../../trace/describe.ts";
import { isExposed, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { pageKey } from "../words/keys.ts";
import { escapeWasSpent, isModal, isOpen, isTooltip } from "../words/layers.ts";
import { stepDomain } from "../words/vocabulary.ts";

const escapesInDialogs = stepDomain("escapesInDialogs", (step) => {
  const top = step.before.layers.findLast((layer) => !isTooltip(layer));
  return pageKey(step) === "Escape" && top && isModal(top) ? [{ dialog: top }] : [];
});

export const dialogClosesOnEscape = property({
  id: "dialog-closes-on-escape",
  paperId: "L2-20",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1"],
  pattern: "dialog-modal",
  title: "Escape closes a modal dialog",
  harm: "The user must hunt for a close button, and is stuck if there is none that the keyboard can reach.",
  fix: "Close the topmost dialog on Escape. A <dialog> opened with showModal() does so by itself.",
  example: "dialog.addEventListener('keydown', (event) => event.key === 'Escape' && close());",
  formula: always(forEach(escapesInDialogs, ({ dialog }) => next(or(not(isOpen(dialog)), escapeWasSpent(dialog))))),
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog }) => `${capitalise(describeLayer(dialog))} stayed open on Escape, where it should have closed.`,
  grade({ dialog }, { after }) {
    const choices = subtree(after, dialog.wrapper).filter(
      (node) => node.role === "button" && isExposed(after, node.id),
    );
    if (!choices.some(({ tabbable }) => tabbable)) return { basis: "wcag" };
    // An alert or a consent wall may insist on an answer.
    const insists = dialog.facts.role === "alertdialog" || dialog.openedBy === "itself";
    return insists && choices.every(({ tabbable }) => tabbable) ? { tier: "review" } : undefined;
  },
  yieldsTo: ["dialog-takes-focus"],
});

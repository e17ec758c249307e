import { next, not, or } from "../../ltl/formula.ts";
import { pageKey } from "../../model/keys.ts";
import { escapeWasSpent, hasControls, isModal, isOpen, showsProgress, topLayer } from "../../model/layers.ts";
import { stepDomain } from "../../model/vocabulary.ts";
import { capitalise, describeLayer } from "../../trace/describe.ts";
import type { OpenLayer } from "../../trace/layers.ts";
import type { NodeFacts } from "../../trace/node.ts";
import type { State } from "../../trace/state.ts";
import { isDisabled, isExposed, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** Work that offers no way to cancel it has none for Escape to stand for. */
const onlyShowsProgress = (state: State, dialog: OpenLayer): boolean =>
  showsProgress(state, dialog) && !hasControls(state, dialog);

const escapesInDialogs = stepDomain("escapesInDialogs", (step) => {
  const top = topLayer(step.before);
  if (pageKey(step) !== "Escape" || !top || !isModal(top)) return [];
  return onlyShowsProgress(step.before, top) ? [] : [{ dialog: top }];
});

const choicesIn = (state: State, dialog: OpenLayer): NodeFacts[] =>
  subtree(state, dialog.wrapper).filter(
    ({ id, role }) => (role === "button" || role === "link") && isExposed(state, id) && !isDisabled(state, id),
  );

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
  appliesTo: escapesInDialogs,
  expects: ({ dialog }) => next(or(not(isOpen(dialog)), escapeWasSpent(dialog))),
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog }) => `${capitalise(describeLayer(dialog))} stayed open on Escape, where it should have closed.`,
  grade({ dialog }, { after }) {
    const choices = choicesIn(after, dialog);
    if (!choices.some(({ tabbable }) => tabbable)) return { basis: "wcag" };
    // An alert or a consent wall may insist on an answer.
    const insists = dialog.facts.role === "alertdialog" || dialog.openedBy === "itself";
    return insists && choices.every(({ tabbable }) => tabbable) ? { tier: "review" } : undefined;
  },
  yieldsTo: ["dialog-takes-focus"],
});

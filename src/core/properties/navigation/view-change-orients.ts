import { next, or } from "../../ltl/formula.ts";
import { changesUrl } from "../../model/effect.ts";
import { announced, controlChanged, lateRegion, mayHideItsStates } from "../../model/feedback.ts";
import { focusMoved, hasExposedFocus } from "../../model/focus.ts";
import { activationsIn, counterpartOf } from "../../model/keys.ts";
import { isModal } from "../../model/layers.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import type { Transition } from "../../trace/state.ts";
import { closest } from "../../trace/tree.ts";
import { property } from "../property.ts";

const viewChanges = stepDomain("viewChanges", (step) =>
  step.viewReplaced && !step.opened.some(isModal) ? activationsIn(step) : [],
);

/** Wherever focus goes, a screen reader speaks, and the page has chosen where its user is to go on from. */
const focusEntersView = outcomeAtom("focusEntersView", (step) => focusMoved(step) && hasExposedFocus(step.after));

/** A link led to another address, and `aria-current` is all that changed about it or the item round it. */
function onlyBecomesCurrent(step: Transition, control: NodeFacts): boolean {
  const now = counterpartOf(step, control);
  if (!now || control.role !== "link" || !changesUrl(step) || !hasExposedFocus(step.after)) return false;
  const rest = ({ name, states }: NodeFacts): string => JSON.stringify([name, { ...states, current: undefined }]);
  const isCurrent = closest(step.after, now.id, ({ states }) => states.current) !== undefined;
  return isCurrent && rest(now) === rest(control);
}

const invokerSaysSo = outcomeAtom("invokerSaysSo", (step, control: NodeFacts) => {
  if (!hasExposedFocus(step.after) || onlyBecomesCurrent(step, control)) return false;
  return controlChanged(step, control) || (mayHideItsStates(control) ? undefined : false);
});

export const viewChangeOrients = property({
  id: "view-change-orients",
  paperId: "L2-02",
  tier: "violation",
  basis: "best-practice",
  wcag: ["2.4.3"],
  title: "A new view is made known",
  problem: "View changes without a word",
  severity: "serious",
  causes: ["handler"],
  harm: "The page changes with no page load, so a screen reader says nothing, and its user thinks that the link is broken.",
  fix: "Move focus to the new view's heading, or announce its title in a live region.",
  example: "heading.tabIndex = -1;\nheading.focus();",
  appliesTo: viewChanges,
  expects: ({ control }) => next(or(focusEntersView(), announced(), invokerSaysSo(control))),
  exceptions: {
    lateRegion,
    becomesCurrent: {
      reason:
        "The link gained aria-current. Only some screen readers speak that, and it does not lead to the new view.",
      applies: ({ control }, step) => onlyBecomesCurrent(step, control),
      review: true,
    },
  },
  target: ({ control }) => control,
  explain: ({ control }, { after }) =>
    `${capitalise(describe(control))} replaced the main content with no page load. Focus ${hasExposedFocus(after) ? "stayed where it was" : "was lost"} and nothing was announced, where one of them should have led the user to the new view.`,
  grade: (_, { after }) => (hasExposedFocus(after) ? undefined : { basis: "wcag" }),
  yieldsTo: ["disclosure-exposes-state", "expanded-matches-region"],
});

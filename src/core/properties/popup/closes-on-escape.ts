import { next, not } from "../../ltl/formula.ts";
import { ESCAPE_WAS_SPENT, escapeWasSpent } from "../../model/escape.ts";
import { pageKey } from "../../model/keys.ts";
import { isOpen, isTooltip } from "../../model/layers.ts";
import { mayBeHints } from "../../model/lists.ts";
import { stepDomain } from "../../model/vocabulary.ts";
import { capitalise, describe, describeLayer } from "../../trace/describe.ts";
import { isInside, isPopup, type OpenLayer } from "../../trace/layers.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { property } from "../property.ts";

/** A dialog that Escape opens is the page asking whether to discard something. */
const openedByEscape = ({ before, opened }: Transition): OpenLayer | undefined =>
  before.layers.length === 0 ? opened.find(({ kind }) => ["menu", "listbox", "other"].includes(kind)) : undefined;

function isInUse(state: State, popup: OpenLayer): boolean {
  const focus = state.focus?.node;
  return focus !== undefined && (isInside(state, popup, focus) || popup.invoker?.node.id === focus);
}

const escapedPopups = stepDomain("escapedPopups", (step) => {
  if (pageKey(step) !== "Escape") return [];
  const [opened, popup] = [openedByEscape(step), step.before.layers.at(-1)];
  if (opened) return [{ popup: opened, isNew: true }];
  return popup && isPopup(popup) && popup.openedBy !== "itself" && isInUse(step.before, popup)
    ? [{ popup, isNew: false }]
    : [];
});

export const popupClosesOnEscape = property({
  id: "popup-closes-on-escape",
  tier: "violation",
  basis: "apg",
  wcag: ["1.4.13", "2.1.1"],
  pattern: "menu-button",
  title: "Escape closes a menu, list, popover or tooltip",
  problem: "Popup ignores Escape",
  severity: "moderate",
  causes: ["key", "key-listener", "layer-listener", "change"],
  harm: "The popup hides what is under it, and the user cannot put it away without making a choice or leaving.",
  fix: "Close the popup on Escape, whether focus is in it or on the control that opened it.",
  example: "document.addEventListener('keydown', (event) => event.key === 'Escape' && closePopup());",
  appliesTo: escapedPopups,
  expects: ({ popup }) => next(not(isOpen(popup))),
  exceptions: {
    spent: { reason: ESCAPE_WAS_SPENT, applies: ({ popup, isNew }, step) => !isNew && escapeWasSpent(step, popup) },
    harmlessTooltip: {
      reason: "WCAG 1.4.13 spares a tooltip that covers nothing, and one that tells of an input error.",
      applies: ({ popup }, { before }) =>
        isTooltip(popup) && (!popup.covers || Boolean(focused(before)?.states.invalid)),
    },
    hints: {
      reason: "The rows that typing brought take no click and have no highlight, so they may be the field's rules.",
      applies: ({ popup }, { before }) => mayBeHints(before, popup) && !popup.marked?.length,
      review: true,
    },
  },
  target: ({ popup }) => popup.invoker?.node ?? popup.facts,
  explain: ({ popup, isNew }) =>
    isNew
      ? `Escape opened ${describeLayer(popup)} of ${describe(popup.invoker?.node)}, where it should only ever close it.`
      : `${capitalise(describeLayer(popup))}${popup.invoker ? ` of ${describe(popup.invoker.node)}` : ""} stayed open on Escape, where it should have closed.`,
  grade: ({ popup }) => (isTooltip(popup) ? { basis: "wcag", wcag: ["1.4.13"] } : { wcag: ["2.1.1"] }),
});

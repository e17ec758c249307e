import { always, and, forEach, next, not, or } from "../../ltl/formula.ts";
import { capitalise, describe, describeLayer } from "../../trace/describe.ts";
import { isInside, isPopup } from "../../trace/layers.ts";
import { property } from "../property.ts";
import { pageKey } from "../words/keys.ts";
import { escapeWasSpent, isOpen, isTooltip } from "../words/layers.ts";
import { stateAtom, stepDomain } from "../words/vocabulary.ts";

const escapedPopups = stepDomain("escapedPopups", (step) => {
  if (pageKey(step) !== "Escape") return [];
  const { before, opened, closed } = step;
  const sprung = closed.length === 0 ? opened.find((layer) => isPopup(layer) && !isTooltip(layer)) : undefined;
  if (sprung && before.layers.length === 0) return [{ popup: sprung, sprung: true }];
  const popup = before.layers.at(-1);
  if (!popup || !isPopup(popup) || popup.openedBy === "itself" || (isTooltip(popup) && !popup.covers)) return [];
  const focus = before.focus?.node;
  const isInUse = isInside(before, popup, focus) || (focus !== undefined && popup.invoker?.node.id === focus);
  return isInUse ? [{ popup, sprung: false }] : [];
});

const wasOpen = stateAtom("wasOpen", (_, sprung: boolean) => !sprung);

export const popupClosesOnEscape = property({
  id: "popup-closes-on-escape",
  tier: "violation",
  basis: "apg",
  wcag: ["1.4.13", "2.1.1"],
  pattern: "menu-button",
  title: "Escape closes a menu, list, popover or tooltip",
  harm: "The popup hides what is under it, and the user cannot put it away without making a choice or leaving.",
  fix: "Close the popup on Escape, whether focus is in it or on the control that opened it.",
  example: "document.addEventListener('keydown', (event) => event.key === 'Escape' && closePopup());",
  formula: always(
    forEach(escapedPopups, ({ popup, sprung }) =>
      next(or(not(isOpen(popup)), and(wasOpen(sprung), escapeWasSpent(popup)))),
    ),
  ),
  target: ({ popup }) => popup.invoker?.node ?? popup.facts,
  explain: ({ popup, sprung }) =>
    sprung
      ? `Escape opened ${describeLayer(popup)} of ${describe(popup.invoker?.node)}, where it should only ever close it.`
      : `${capitalise(describeLayer(popup))}${popup.invoker ? ` of ${describe(popup.invoker.node)}` : ""} stayed open on Escape, where it should have closed.`,
  grade: ({ popup }) => (isTooltip(popup) ? { basis: "wcag" } : undefined),
});

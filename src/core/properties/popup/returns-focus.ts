import { implies, next } from "../../ltl/formula.ts";
import { hasFocus, isAvailable } from "../../model/focus.ts";
import { pageKey } from "../../model/keys.ts";
import { isTooltip } from "../../model/layers.ts";
import { stepDomain } from "../../model/vocabulary.ts";
import { compositeOf } from "../../trace/composite.ts";
import { capitalise, describe, describeLayer } from "../../trace/describe.ts";
import { isInside, isPopup, type OpenLayer } from "../../trace/layers.ts";
import { type Remembered, successor } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isGroup, takesText } from "../../trace/roles.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { closest, commonAncestor, compareOrder, contains, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

const dismissedPopups = stepDomain("dismissedPopups", (step) => {
  const { before, closed } = step;
  const focus = before.focus?.node;
  const popup = closed.find((layer) => !isTooltip(layer));
  if (pageKey(step) !== "Escape" || !popup?.invoker || !isPopup(popup)) return [];
  const heldFocus = closed.some((layer) => isInside(before, layer, focus)) || popup.invoker.node.id === focus;
  return heldFocus ? [{ popup, invoker: popup.invoker }] : [];
});

function focusIsOnOwner({ before, after }: Transition, invoker: NodeFacts): boolean {
  const focus = after.focus?.node;
  return (
    nodeAt(before, focus)?.states.expanded === "true" || contains(after, compositeOf(after, invoker.id)?.id, focus)
  );
}

function focusIsOnEditor({ before, after }: Transition, popup: OpenLayer, invoker: NodeFacts): boolean {
  const field = focused(after);
  const widget = field && takesText(field) ? commonAncestor(before, field.id, popup.node) : undefined;
  return widget !== undefined && !contains(before, widget.id, invoker.id);
}

function focusIsOnNextPart({ after }: Transition, invoker: Remembered): boolean {
  const [was, now, focus] = [invoker.node, successor(after, invoker), focused(after)];
  if (!now || !focus || focus.id === now.id) return false;
  const isFilledIn = now.name !== was.name || now.text !== was.text || now.field?.version !== was.field?.version;
  const isAlike = focus.role === now.role && focus.states.haspopup === now.states.haspopup;
  const group = closest(after, now.id, isGroup);
  return isFilledIn && isAlike && contains(after, group?.id, focus.id) && compareOrder(after, now.id, focus.id) < 0;
}

export const popupReturnsFocus = property({
  id: "popup-returns-focus",
  tier: "violation",
  basis: "apg",
  wcag: ["2.4.3"],
  pattern: "menu-button",
  title: "Escape from a popup returns focus to what opened it",
  problem: "Popup drops focus when it closes",
  severity: "serious",
  causes: ["focus", "handler"],
  harm: "The user loses their place each time they look into a menu or list and decide against it.",
  fix: "When the popup closes with focus inside it, focus the control that opened it.",
  example: "menu.hidden = true;\nmenuButton.focus();",
  appliesTo: dismissedPopups,
  expects: ({ invoker }) => next(implies(isAvailable(invoker), hasFocus(invoker))),
  exceptions: {
    menuBar: {
      reason: "In a menu bar the arrows go from menu to menu, and focus returns to the item of the last one.",
      applies: ({ invoker }, step) => focusIsOnOwner(step, invoker.node),
    },
    nextPart: {
      reason:
        "A choice filled in the invoker, and focus went on to its like in the same group, such as the end of a range.",
      applies: ({ invoker }, step) => focusIsOnNextPart(step, invoker),
    },
    editorBar: {
      reason: "An editor's find bar returns focus to the editor, whichever button outside it opened the bar.",
      applies: ({ popup, invoker }, step) => focusIsOnEditor(step, popup, invoker.node),
    },
  },
  target: ({ invoker }) => invoker.node,
  explain: ({ popup, invoker }, { after }) =>
    `${capitalise(describeLayer(popup))} closed on Escape, and focus went to ${describe(focused(after))} instead of ${describe(invoker.node)}.`,
  yieldsTo: ["dialog-returns-focus"],
});

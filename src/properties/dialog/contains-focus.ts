import { always, forEach, next, not, weakUntil } from "../../ltl/formula.ts";
import { isTab, keyOf } from "../../trace/action.ts";
import { describe, describeLayer } from "../../trace/describe.ts";
import { isInFront, type OpenLayer, topModal } from "../../trace/layers.ts";
import { focused } from "../../trace/state.ts";
import { contains, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { isOpen, openingDialogs } from "../words/layers.ts";
import { outcomeAtom } from "../words/vocabulary.ts";

const tabbedBehind = outcomeAtom("tabbedBehind", ({ action, after }, dialog: OpenLayer) => {
  const focus = focused(after);
  // With focus nowhere, Tab has gone to the browser's own toolbar, as it does from a native dialog.
  if (!isTab(action) || !focus || topModal(after)?.node !== dialog.node || isInFront(after, focus.id)) return false;
  const owned = subtree(after, dialog.wrapper).flatMap((node) => [...(node.controls ?? []), ...(node.owns ?? [])]);
  return !owned.some((id) => contains(after, id, focus.id));
});

export const dialogContainsFocus = property({
  id: "dialog-contains-focus",
  tier: "violation",
  basis: "apg",
  wcag: ["2.4.3"],
  pattern: "dialog-modal",
  title: "Tab stays inside a modal dialog",
  harm: "The user works controls that are hidden behind the dialog, and may not find the way back into it.",
  fix: "Open it with showModal(), or make the rest of the page inert while it is open.",
  example: "page.inert = true;\n// …when the dialog has closed:\npage.inert = false;",
  formula: always(
    forEach(openingDialogs, ({ dialog }) => next(weakUntil(not(tabbedBehind(dialog)), not(isOpen(dialog))))),
  ),
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog }, { action, after }) =>
    `${keyOf(action)} went to ${describe(focused(after))}, behind ${describeLayer(dialog)}, instead of staying inside it.`,
  yieldsTo: ["dialog-takes-focus"],
});

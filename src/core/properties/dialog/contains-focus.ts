import { next, not, weakUntil } from "../../ltl/formula.ts";
import { isFocusGuard } from "../../model/focus.ts";
import { isOpen, openingDialogs } from "../../model/layers.ts";
import { outcomeAtom } from "../../model/vocabulary.ts";
import { isTab, keyOf } from "../../trace/action.ts";
import { describe, describeLayer } from "../../trace/describe.ts";
import { isInFront, type OpenLayer, topModal } from "../../trace/layers.ts";
import { fromTemplate } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type State } from "../../trace/state.ts";
import { contains, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

const isOwnedBy = (state: State, dialog: OpenLayer, stop: NodeFacts): boolean =>
  subtree(state, dialog.wrapper)
    .flatMap(({ controls = [], owns = [] }) => [...controls, ...owns])
    .some((id) => contains(state, id, stop.id));

/** What came with the dialog or after it, such as a toast or a portal, is not of the page behind. */
const wasInPage = (earlier: State, dialog: OpenLayer, stop: NodeFacts): boolean =>
  dialog.openedBy === "itself" || earlier.nodes.has(stop.id) || fromTemplate(earlier, stop.signature).length > 0;

const tabbedBehind = outcomeAtom("tabbedBehind", ({ action, after }, dialog: OpenLayer, earlier: State) => {
  const stop = focused(after);
  // With focus nowhere, Tab has gone to the browser's own toolbar, as it does from a native dialog.
  if (!isTab(action) || !stop || topModal(after)?.node !== dialog.node || isInFront(after, stop.id)) return false;
  // A tour cuts a hole in its backdrop, and lets the user work the control that shows through it.
  if (after.focus?.coveredBy === null && dialog.hasHole) return false;
  return !isFocusGuard(stop) && !isOwnedBy(after, dialog, stop) && wasInPage(earlier, dialog, stop);
});

export const dialogContainsFocus = property({
  id: "dialog-contains-focus",
  tier: "violation",
  basis: "apg",
  wcag: ["2.4.3"],
  pattern: "dialog-modal",
  title: "Tab stays inside a modal dialog",
  problem: "Tab leaves a modal dialog",
  severity: "serious",
  causes: ["layer-listener", "change"],
  harm: "The user works controls that are hidden behind the dialog, and may not find the way back into it.",
  fix: "Open it with showModal(), or make the rest of the page inert while it is open.",
  example: "page.inert = true;\n// …when the dialog has closed:\npage.inert = false;",
  appliesTo: openingDialogs,
  expects: ({ dialog, earlier }) => next(weakUntil(not(tabbedBehind(dialog, earlier)), not(isOpen(dialog)))),
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog }, { action, after }) =>
    `${keyOf(action)} went to ${describe(focused(after))}, behind ${describeLayer(dialog)}, instead of staying inside it.`,
  yieldsTo: ["dialog-takes-focus"],
});

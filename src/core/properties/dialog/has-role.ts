import { next } from "../../ltl/formula.ts";
import { isBarePanel, openingDialogsAndPanels } from "../../model/layers.ts";
import { stateAtom } from "../../model/vocabulary.ts";
import { quote } from "../../trace/describe.ts";
import { isInside, type OpenLayer } from "../../trace/layers.ts";
import { isDialog } from "../../trace/roles.ts";
import { lineage, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

const hasDialogRole = stateAtom("hasDialogRole", (state, dialog: OpenLayer) =>
  [...subtree(state, dialog.wrapper), ...lineage(state, dialog.wrapper)].some(isDialog),
);

export const dialogHasRole = property({
  id: "dialog-has-role",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  pattern: "dialog-modal",
  title: "A layer that blocks the page has the dialog role",
  problem: "Layer blocks the page without the dialog role",
  severity: "serious",
  causes: ["change", "handler"],
  harm: "A screen-reader user is not told that a dialog has opened, and reads on into the page behind it.",
  fix: 'Use <dialog> with showModal(), or give the layer role="dialog", aria-modal="true" and a name.',
  example: '<div role="dialog" aria-modal="true" aria-labelledby="title">…</div>',
  appliesTo: openingDialogsAndPanels,
  expects: ({ dialog }) => next(hasDialogRole(dialog)),
  exceptions: {
    panelWithFocus: {
      reason: "A panel with no backdrop took focus. It leaves the page in use, and may be meant as a part of it.",
      applies: ({ dialog }, { after }) => isBarePanel(dialog) && isInside(after, dialog, after.focus?.node),
      review: true,
    },
  },
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog }) =>
    `A layer${dialog.facts.text ? ` that reads ${quote(dialog.facts.text)}` : ""} ${isBarePanel(dialog) ? "lies over the page like a dialog" : "blocks the page like a modal dialog"}, but has no dialog role.`,
});

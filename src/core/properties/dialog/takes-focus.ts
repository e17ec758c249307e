import { next } from "../../ltl/formula.ts";
import { focusInside } from "../../model/focus.ts";
import { openingDialogsAndPanels } from "../../model/layers.ts";
import { capitalise, describe, describeLayer } from "../../trace/describe.ts";
import { focused } from "../../trace/state.ts";
import { property } from "../property.ts";

export const dialogTakesFocus = property({
  id: "dialog-takes-focus",
  paperId: "L2-19",
  tier: "violation",
  basis: "apg",
  wcag: ["2.4.3"],
  pattern: "dialog-modal",
  title: "A modal dialog takes focus when it opens",
  problem: "Dialog opens without taking focus",
  severity: "serious",
  causes: ["focus", "change", "handler"],
  harm: "A screen-reader user hears nothing of the dialog, and a keyboard user goes on working the page behind it.",
  fix: "Move focus to the dialog's first control, or to its heading, once it is displayed. showModal() does so by itself.",
  example: "dialog.hidden = false;\ndialog.querySelector('input, button').focus();",
  appliesTo: openingDialogsAndPanels,
  expects: ({ dialog }) => next(focusInside(dialog)),
  target: ({ dialog }) => dialog.facts,
  explain: ({ dialog }, { after }) =>
    `${capitalise(describeLayer(dialog))} opened, and focus was left on ${describe(focused(after))} instead of moving into it.`,
});

import { freshlyExposed, named } from "../../model/page.ts";
import { stateDomain } from "../../model/vocabulary.ts";
import { quote } from "../../trace/describe.ts";
import { isDialog } from "../../trace/roles.ts";
import { property } from "../property.ts";

const dialogs = stateDomain("dialogs", (state) =>
  freshlyExposed(state, (node) => isDialog(node) && !node.unseen).map((dialog) => ({ dialog })),
);

export const dialogNamed = property({
  id: "dialog-named",
  paperId: "L2-17",
  tier: "violation",
  basis: "aria",
  wcag: ["4.1.2"],
  pattern: "dialog-modal",
  title: "A dialog has a name",
  problem: "Dialog has no name",
  severity: "moderate",
  harm: 'A screen reader says only "dialog", so its user must read through it to learn what has opened.',
  fix: "Point aria-labelledby at the dialog's heading, or give it an aria-label.",
  example: '<dialog aria-labelledby="title"><h2 id="title">Edit address</h2>…</dialog>',
  appliesTo: dialogs,
  expects: ({ dialog }) => named(dialog),
  target: ({ dialog }) => dialog,
  explain: ({ dialog }) =>
    `The dialog${dialog.text ? ` that reads ${quote(dialog.text)}` : ""} has no name, where it should have one that says what it is for.`,
});

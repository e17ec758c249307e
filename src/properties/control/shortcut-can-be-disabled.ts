import { always, forEach, next, not } from "../../ltl/formula.ts";
import { quote } from "../../trace/describe.ts";
import { isComposite, isField } from "../../trace/roles.ts";
import { focused } from "../../trace/state.ts";
import { closest } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { surelyActs } from "../words/feedback.ts";
import { focusMoved } from "../words/focus.ts";
import { pageKey } from "../words/keys.ts";
import { pageOf } from "../words/page.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

const printableKeys = stepDomain("printableKeysOutsideFields", (step) => {
  const [key = "", holder] = [pageKey(step), focused(step.before)];
  // Type-ahead, and a widget's own keys, work only while it has focus, which WCAG 2.1.4 allows.
  const isInWidget = closest(
    step.before,
    holder?.id,
    (node) => isField(node) || isComposite(node) || node.states.haspopup || node.role === "application",
  );
  return [...key].length === 1 && !isInWidget ? pageOf(step.before).map((page) => ({ page, key })) : [];
});

const acted = outcomeAtom("acted", (step) => surelyActs(step) || focusMoved(step));

export const shortcutCanBeDisabled = property({
  id: "shortcut-can-be-disabled",
  tier: "review",
  basis: "wcag",
  wcag: ["2.1.4"],
  title: "A single-character shortcut can be turned off",
  harm: "People who dictate, or who hit keys by accident, set off commands that they did not mean.",
  fix: "Add a modifier, let the user turn the shortcut off or remap it, or let it work only while its widget has focus.",
  example: "if (event.key === 'k' && (event.ctrlKey || event.metaKey)) openSearch();",
  formula: always(forEach(printableKeys, () => next(not(acted())))),
  target: ({ page }) => page,
  explain: ({ key }) =>
    `The key ${quote(key)} alone does something outside any field. Check that it can be turned off or remapped.`,
  judgesLeaving: true,
});

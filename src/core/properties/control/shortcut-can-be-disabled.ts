import { implies, next } from "../../ltl/formula.ts";
import { surelyActs } from "../../model/effect.ts";
import { focusMoved } from "../../model/focus.ts";
import { pageKey } from "../../model/keys.ts";
import { pageOf } from "../../model/page.ts";
import { hasKeysOfItsOwn } from "../../model/shortcuts.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { quote } from "../../trace/describe.ts";
import { isField } from "../../trace/roles.ts";
import { allNodes, closest, isExposed } from "../../trace/tree.ts";
import { property } from "../property.ts";

const printableKeysOutsideFields = stepDomain("printableKeysOutsideFields", (step) => {
  const { before } = step;
  const key = pageKey(step) ?? "";
  const isInWidget = closest(before, before.focus?.node, hasKeysOfItsOwn) !== undefined;
  return [...key].length === 1 && !isInWidget ? pageOf(before).map((page) => ({ page, key })) : [];
});

/** Nothing in the markup tells a setting for shortcuts from any other, so this goes by its name, in a few languages. */
const SHORTCUT_WORDS =
  /short ?cut|hot ?key|raccourci|atajo|atalho|scorciatoi|kürzel|kurzbefehl|sneltoets|快捷键|ショートカット|단축키/i;

const offersSetting = outcomeAtom("offersSetting", ({ before }) =>
  allNodes(before).some(
    (node) => (isField(node) || node.states.pressed) && SHORTCUT_WORDS.test(node.name) && isExposed(before, node.id),
  ),
);

const acted = outcomeAtom("acted", (step) => surelyActs(step) || focusMoved(step));

export const shortcutCanBeDisabled = property({
  id: "shortcut-can-be-disabled",
  tier: "review",
  basis: "wcag",
  wcag: ["2.1.4"],
  title: "A single-character shortcut can be turned off",
  problem: "Single-character shortcut may be always on",
  severity: "moderate",
  causes: ["key", "handler"],
  harm: "People who dictate, or who hit keys by accident, set off commands that they did not mean.",
  fix: "Add a modifier, let the user turn the shortcut off or remap it, or let it work only while its widget has focus.",
  example: "if (event.key === 'k' && (event.ctrlKey || event.metaKey)) openSearch();",
  appliesTo: printableKeysOutsideFields,
  expects: () => next(implies(acted(), offersSetting())),
  target: ({ page }) => page,
  explain: ({ key }) =>
    `The key ${quote(key)} alone does something outside any field. Check that it can be turned off or remapped.`,
  judgesLeaving: true,
});

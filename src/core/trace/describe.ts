/** Names things as their user knows them. */

import { markPseudonyms } from "../privacy/pseudonyms.ts";
import type { OpenLayer } from "./layers.ts";
import { labelOf } from "./locate.ts";
import type { NodeFacts } from "./node.ts";
import { hasNoRole } from "./roles.ts";

/** Longer quotations stop being names. */
const QUOTE_LENGTH = 60;

export function quote(words: string): string {
  const text = markPseudonyms(words);
  const letters = [...text];
  return `"${letters.length > QUOTE_LENGTH ? `${letters.slice(0, QUOTE_LENGTH - 1).join("")}…` : text}"`;
}

const ROLE_WORDS: Readonly<Record<string, string>> = {
  textbox: "text field",
  searchbox: "search field",
  menuitem: "menu item",
  menuitemcheckbox: "menu item",
  menuitemradio: "menu item",
  radio: "radio button",
  radiogroup: "radio group",
  tablist: "tab list",
  tabpanel: "tab panel",
  treeitem: "tree item",
  gridcell: "cell",
  columnheader: "column header",
  rowheader: "row header",
  alertdialog: "alert dialog",
  progressbar: "progress bar",
  listitem: "list item",
  img: "image",
};

export const roleInWords = (role: string): string => (Object.hasOwn(ROLE_WORDS, role) ? `${ROLE_WORDS[role]}` : role);

/** `button "Save"`, `an unnamed link`, or `the page body` for no node. */
export function describe(node: NodeFacts | undefined): string {
  if (!node) return "the page body";
  const kind = hasNoRole(node) ? `<${node.tag}>` : roleInWords(node.role);
  const label = labelOf(node) || (hasNoRole(node) && !node.focusable && node.description);
  return label ? `${kind} ${quote(label)}` : `an unnamed ${kind}`;
}

export function describeLayer({ facts, kind }: OpenLayer): string {
  const noun = { modal: "dialog", veil: "overlay", listbox: "list", other: "popup" }[kind as string] ?? kind;
  return labelOf(facts) ? `${noun} ${quote(labelOf(facts))}` : `the ${noun}`;
}

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

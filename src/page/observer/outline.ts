/** The document from top to bottom, with its structure, as a screen reader's own cursor goes through it. */

import type { Passage } from "../../core/protocol/observer.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { CONTROL_ROLES, isContext, LEAF_ROLES } from "../../core/trace/roles.ts";
import { matches } from "./builtin.ts";
import { selectedIn } from "./choices.ts";
import { flatChildren, referenced } from "./flat-tree.ts";
import { above, type Entry, within } from "./mirror.ts";
import { nameOf, unlessPrivate } from "./name.ts";
import type { Observer } from "./observer.ts";
import { roleOf, silences } from "./role.ts";

/** Their text nodes are a value or a fallback, or are folded away. */
const TEXTLESS = "textarea,details:not([open]),video,audio,iframe";

/** All that it holds is in its name or value. */
const isLeaf = ({ role, field }: NodeFacts): boolean =>
  field !== undefined || LEAF_ROLES.has(role) || (CONTROL_ROLES.has(role) && role !== "treeitem");

const isSpoken = (facts: NodeFacts): boolean =>
  isLeaf(facts) ||
  isContext(facts) ||
  ["heading", "treeitem"].includes(facts.role) ||
  /^(iframe|video|audio)$/.test(facts.tag);

function countOf(entry: Entry, role: string): number {
  const counts = entry.children.map((child) => {
    const own = roleOf(child.element);
    return own === role ? 1 : ["generic", "none", "rowgroup"].includes(own) ? countOf(child, role) : 0;
  });
  return counts.reduce((sum, count) => sum + count, 0);
}

export function outlineOf({ mirror, model, privacy }: Observer): Passage[] {
  const passages: Passage[] = [];
  const entries = mirror.root ? [...within(mirror.root)] : [];
  const owned = new Set(entries.flatMap(({ element }) => referenced(element, "aria-owns")));
  const read = new Set<Entry>();
  let line = "";
  let holder: NodeId | undefined;

  function endLine(depth: number): void {
    const text = privacy.clean(line.replace(/\s+/g, " ").trim());
    if (text) passages.push({ depth, text, holder });
    line = "";
  }

  /** `named`: its text has been said already, as the name of a heading or an item round it. */
  function readContent(entry: Entry, depth: number, named: boolean): void {
    const { element, presence, shadow } = entry;
    const hasText = !named && presence !== "invisible" && !matches(element, TEXTLESS);
    for (const child of flatChildren(element, shadow)) {
      if (child instanceof Text && !line.trim())
        holder = model.factsAt(above(entry, (each) => model.factsAt(each)))?.id;
      if (child instanceof Text && hasText) line += unlessPrivate(element, child.data);
      if (child instanceof Element && !owned.has(child)) readElement(child, depth, named);
    }
    for (const child of referenced(element, "aria-owns")) readElement(child, depth, named);
  }

  function readElement(element: Element, depth: number, named: boolean): void {
    const entry = mirror.entryOf(element);
    if (!entry || read.has(entry) || silences(element)) return;
    read.add(entry);
    const facts = entry.presence === "invisible" ? undefined : model.factsAt(entry);
    const role = entry.presence === "invisible" ? "none" : roleOf(element);
    const isInline = /^(inline|contents)/.test(getComputedStyle(element).display) && element.localName !== "br";
    let passage: Passage | undefined;
    if (facts && isSpoken(facts) && !(named && role === "img")) passage = { depth, node: facts.id };
    else if (role === "list" || role === "table") {
      const size = countOf(entry, role === "list" ? "listitem" : "row");
      passage =
        size > 0 ? { depth, role, name: privacy.clean(unlessPrivate(element, nameOf(element))), size } : undefined;
    }
    if (passage || !isInline) endLine(depth);
    if (passage) passages.push(passage);
    // A card's heading is often inside its link, and is still one to jump to.
    const holdsHeading = role === "link" && element.querySelector("h1,h2,h3,h4,h5,h6,[role=heading]");
    if (facts && isLeaf(facts) && !holdsHeading) return;
    const inner = passage ? depth + 1 : depth;
    readContent(entry, inner, named || ["heading", "treeitem", "link"].includes(role));
    if (passage || !isInline) endLine(inner);
  }

  // A native modal makes all else inert.
  const start = entries.findLast(({ element }) => matches(element, "dialog:modal")) ?? mirror.root;
  if (start) readElement(start.element, 0, false);
  return passages;
}

export function chosenIn(list: Element | undefined, { privacy }: Observer): string {
  return selectedIn(list, privacy)?.join(", ") ?? "";
}

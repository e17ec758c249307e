/** What identifies an element across re-renders and reloads. No id, class or index goes into it. */

import { hash, withoutNumbers } from "../../core/trace/hash.ts";
import { closestTo, isCustom, tagOf } from "./builtin.ts";
import { tokens } from "./flat-tree.ts";
import type { Entry } from "./mirror.ts";
import { markupRoleOf } from "./role.ts";

export interface Placement {
  place: string;
  /** In an item of a list, a table or a run of like cards. */
  repeated: boolean;
}

const ITEM_ROLES = new Set(["listitem", "row", "article", "option", "treeitem"]);

/** So many siblings of one shape are a template's work. Without a class to go by, it takes more to be sure. */
const LIKE_SIBLINGS = 3;
const LIKE_CLASSLESS_SIBLINGS = 6;

/** A bare wrapper goes by the class of what it wraps. */
function firstClass({ element, children: [only, second] }: Entry): string {
  const wrapped = only && !second && only.children.length > 0 ? only.element : undefined;
  return tokens(element.getAttribute("class") || (wrapped?.getAttribute("class") ?? null))[0] ?? "";
}

const outline = (entry: Entry, depth: number): string =>
  `${tagOf(entry.element)}(${depth > 0 ? entry.children.slice(0, 4).map((child) => outline(child, depth - 1)) : ""})`;

const shapeOf = (entry: Entry): string => `${firstClass(entry)} ${outline(entry, 2)}`;

const shapeCounts = new WeakMap<Entry[], Map<string, number>>();

function hasLikeSiblings(entry: Entry): boolean {
  const siblings = entry.parent?.children ?? [];
  if (siblings.length < LIKE_SIBLINGS) return false;
  let counts = shapeCounts.get(siblings);
  if (!counts) {
    counts = new Map();
    for (const shape of siblings.map(shapeOf)) counts.set(shape, (counts.get(shape) ?? 0) + 1);
    shapeCounts.set(siblings, counts);
  }
  return (counts.get(shapeOf(entry)) ?? 0) >= (firstClass(entry) ? LIKE_SIBLINGS : LIKE_CLASSLESS_SIBLINGS);
}

/** Sibling buttons look alike and do different things, so only what is no control counts as a card. */
export function placementOf(entry: Entry, role: string, isControl: boolean, parent: Placement): Placement {
  const { element } = entry;
  return {
    place: hash(`${parent.place}/${tagOf(element)}:${isCustom(element) ? markupRoleOf(element) : role}`),
    repeated: parent.repeated || ITEM_ROLES.has(role) || (!isControl && hasLikeSiblings(entry)),
  };
}

/** The collection is live and cached, where a query would search the whole view for each control. */
const subjectIn = (main: Element | null): string | undefined =>
  main?.getElementsByTagName("h1")[0]?.textContent?.trim();

/** One template makes each product's view, and writes the product's name into its heading and its controls alike. */
function withoutSubject(name: string, element: Element): string {
  const subject = name.includes(" ") ? subjectIn(closestTo(element, "main,[role=main]")) : "";
  return subject && subject !== name ? name.replace(subject, "") : name;
}

export const signatureOf = ({ place, repeated }: Placement, name: string, element: Element): string =>
  repeated ? place : hash(`${place} ${withoutNumbers(withoutSubject(name, element))}`);

/** Which of a page's controls a name stands for. */
import { distance } from "fastest-levenshtein";
import { ANY_FIELD, type Control } from "../../core/journey/control.ts";
import { markPseudonyms } from "../../core/privacy/pseudonyms.ts";
import { asSpoken, mentions } from "../../core/trace/checkpoint.ts";
import { describe, quote, roleInWords } from "../../core/trace/describe.ts";
import { isInFront } from "../../core/trace/layers.ts";
import { labelOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { ITEM_ROLES, isComposite, isControl, isField, isLandmark } from "../../core/trace/roles.ts";
import type { State } from "../../core/trace/state.ts";
import {
  allNodes,
  closest,
  commonAncestor,
  compareOrder,
  descendants,
  isExposed,
  isRendered,
  lineage,
} from "../../core/trace/tree.ts";
import type { Line } from "./page-text.ts";

/** More suggestions than this are no longer read. */
const LISTED = 6;

/** The 99 of "£12.99" is part of the price, and no count. */
const splitsNumber = (name: string, at: number): boolean => /^\d[.,:/-]\d/.test(name.slice(at - 1));

/** From the strictest to the loosest: the name, the name with a count or mark after it, and a name's beginning. */
const NAME_TESTS: ((name: string, wanted: string) => boolean)[] = [
  (name, wanted) => name === wanted,
  (name, wanted) =>
    wanted !== "" &&
    name.startsWith(wanted) &&
    /^[^\p{L}\p{N}]\P{L}*$/u.test(name.slice(wanted.length)) &&
    !splitsNumber(name, wanted.length),
  (name, wanted) => wanted.endsWith("*") && name.startsWith(wanted.slice(0, -1)),
];

export function named<T>(items: readonly T[], wanted: string, nameOf: (item: T) => string): T[] {
  const matches = NAME_TESTS.map((test) =>
    items.filter((item) => test(asSpoken(markPseudonyms(nameOf(item))), asSpoken(wanted))),
  );
  return matches.find((found) => found.length > 0) ?? [];
}

/** A name that holds the wanted one is near it, however long. */
export function nearest<T>(items: readonly T[], wanted: string, nameOf: (item: T) => string): T[] {
  const gap = (name: string): number =>
    distance(asSpoken(name), asSpoken(wanted)) / Math.max(name.length, wanted.length, 1) -
    Number(mentions(name, wanted));
  return items
    .map((item) => ({ item, gap: gap(nameOf(item)) }))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, LISTED)
    .map(({ item }) => item);
}

const isUsable = (node: NodeFacts): boolean =>
  isControl(node) || isField(node) || isComposite(node) || node.focusable === true || node.suggestsClick === true;

const hasRole = (node: NodeFacts, role: string): boolean =>
  role === ANY_FIELD ? isField(node) : node.role === role || roleInWords(node.role) === roleInWords(role);

/** All that a sighted user could mean: what is rendered, and not behind a modal. */
export const onShow = (state: State): NodeFacts[] =>
  allNodes(state).filter(
    ({ id }) => isRendered(state, id) && isInFront(state, id) && !closest(state, id, ({ hides }) => hides === "inert"),
  );

function narrowed(nodes: NodeFacts[], test: (node: NodeFacts) => unknown): NodeFacts[] {
  const kept = nodes.filter(test);
  return kept.length > 0 ? kept : nodes;
}

/** A label or a card that takes clicks stands for the one control inside it. */
function operated(state: State, node: NodeFacts): NodeFacts {
  const [inner, other] =
    node.suggestsClick && !node.focusable ? descendants(state, node.id).filter(({ tabbable }) => tabbable) : [];
  return inner && !other ? inner : node;
}

const topHeadingIn = (state: State, part: NodeFacts): string | undefined =>
  descendants(state, part.id).find(({ role }) => role === "heading")?.states.level;

/** The control is in one row or card, and the text in another beside it. */
function isInOtherItem(state: State, control: NodeFacts, text: NodeId): boolean {
  const shared = commonAncestor(state, control.id, text);
  const [own, other] = [control.id, text].map((id) => lineage(state, id).find(({ parent }) => parent === shared?.id));
  if (!own) return false;
  // An item that holds only text is no node, so its list stands for it.
  if (ITEM_ROLES.has(own.role)) return other ? other.role === own.role : own.role !== "article";
  const level = topHeadingIn(state, own);
  return other?.tag === own.tag && level !== undefined && level === topHeadingIn(state, other);
}

/** Those that share the smallest part of the page with the text. */
function closestTo(state: State, all: NodeFacts[], text: string, lines: readonly Line[]): NodeFacts[] {
  const anchors = new Set([
    ...lines.filter((line) => mentions(line.text, text)).map(({ node }) => node),
    ...onShow(state)
      .filter(({ name }) => mentions(name, text))
      .map(({ id }) => id),
  ]);
  const nodes = all.filter((node) => [...anchors].some((id) => !isInOtherItem(state, node, id)));
  const around = new Set([...anchors].flatMap((id) => lineage(state, id)));
  const depths = nodes.map(({ id }) => lineage(state, closest(state, id, (node) => around.has(node))?.id).length);
  const deepest = Math.max(...depths);
  return nodes.filter((_, i) => depths[i] === deepest);
}

/** A link that a script works has an address that says nothing of what it does. */
const leadsSomewhere = ({ href }: NodeFacts): boolean => href !== undefined && !/^javascript:|#[!0]?$/i.test(href);

/** In reading order. `among` narrows the search, and `lines` are needed only for `near`. */
export function matching(state: State, control: Control, among: NodeFacts[], lines: readonly Line[] = []): NodeFacts[] {
  const { role, name, near, nth } = control;
  const controls = among.filter((node) =>
    role ? hasRole(node, role) : isControl(node) || isField(node) || isComposite(node),
  );
  const exposed = controls.filter(({ id }) => isExposed(state, id));
  // What only looks like a control, or is hidden from screen readers, is still the one meant. The keys will show its fault.
  const lookalikes = among.filter((node) => node.suggestsClick || (!role && (node.focusable || node.role === "group")));
  const likeliestFirst = [
    named(exposed, name, labelOf),
    // The name of a list's button has its current choice in it, before or after the label.
    exposed.filter((node) => node.states.haspopup === "listbox" && mentions(node.name, name)),
    named(controls, name, labelOf),
    named(lookalikes, name, labelOf),
  ];
  let found = likeliestFirst.find((nodes) => nodes.length > 0) ?? [];
  found = [...new Set(found.map((node) => operated(state, node)))];
  found = narrowed(found, (node) => !node.unseen);
  if (near) found = closestTo(state, found, near, lines);
  if (nth) return found.slice(nth - 1, nth);
  // Links to one place are one choice to the user.
  return found.every((node) => leadsSomewhere(node) && node.href === found[0]?.href) ? found.slice(0, 1) : found;
}

export function describeNearest(among: NodeFacts[], name: string): string {
  const distinct = new Map(among.filter(isUsable).map((node) => [describe(node), labelOf(node)]));
  const listed = nearest([...distinct], name, ([, label]) => label).map(([description]) => description);
  return listed.length > 0 ? `The nearest are: ${listed.join(", ")}.` : "Nothing like it is on show.";
}

/** A heading above it, or else the part of the page that it is in. */
function placeOf(state: State, node: NodeFacts): string {
  const heading = allNodes(state).findLast(
    (each) => each.role === "heading" && each.name && compareOrder(state, each.id, node.id) < 0,
  );
  const part = closest(state, node.parent, (each) => each.name || isLandmark(each));
  const isInPart = heading && part && lineage(state, commonAncestor(state, heading.id, node.id)?.id).includes(part);
  if (heading && (!part || isInPart)) return ` after heading ${quote(heading.name)}`;
  return part ? ` in ${describe(part)}` : "";
}

export function describeCandidates(state: State, nodes: NodeFacts[]): string {
  const listed = nodes.slice(0, LISTED).map((node, i) => `${i + 1}. ${describe(node)}${placeOf(state, node)}`);
  return `${listed.join("; ")}${nodes.length > LISTED ? `; and ${nodes.length - LISTED} more` : ""}`;
}

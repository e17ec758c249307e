/** Finding an element again after a re-render or a reload. */

import { isRedacted, matchesRedacted } from "../privacy/marks.ts";
import { hasPseudonyms, markPseudonyms } from "../privacy/pseudonyms.ts";
import type { Locator } from "./action.ts";
import { activeItem } from "./composite.ts";
import { withoutNumbers } from "./hash.ts";
import type { NodeFacts } from "./node.ts";
import type { FocusFacts } from "./observation.ts";
import { allNodes, isRendered, nodeAt, perVersion, type Tree } from "./tree.ts";

/** This also runs in Node.js 20, which has no `Map.groupBy`. */
function groupedBy(nodes: NodeFacts[], keyOf: (node: NodeFacts) => string): Map<string, NodeFacts[]> {
  const groups = new Map<string, NodeFacts[]>();
  for (const node of nodes) {
    const key = keyOf(node);
    const group = groups.get(key);
    if (group) group.push(node);
    else groups.set(key, [node]);
  }
  return groups;
}

const bySignature = perVersion((tree) => groupedBy(allNodes(tree), ({ signature }) => signature));

const byTimelessKey = perVersion((tree) =>
  groupedBy(
    allNodes(tree).filter(({ timeless }) => timeless),
    ({ timeless = "" }) => timeless,
  ),
);

export const labelOf = (node: NodeFacts): string => node.name || (node.text ?? "");

/** The label as outputs have it, so that a stored locator finds the node again. */
export const storedLabelOf = (node: NodeFacts): string => markPseudonyms(labelOf(node));

/** The nodes that one template made, in reading order. */
export const fromTemplate = (tree: Tree, signature: string): NodeFacts[] => bySignature(tree).get(signature) ?? [];

/** With no name, it has its text for a label from the start. */
const goesByText = ({ role }: NodeFacts): boolean => role === "generic" || role === "combobox";

/** A template may have made thousands of nodes, each of which is then asked for. */
const byLabel = new WeakMap<NodeFacts[], Map<string, NodeFacts[]>>();

function twins(tree: Tree, signature: string, name: string): NodeFacts[] {
  const alike = fromTemplate(tree, signature);
  if (!byLabel.has(alike)) {
    // An unnamed widget gets its text for a label once a message quotes it. That must not renumber the others.
    const unnamed = alike.filter((node) => !labelOf(node) || (!node.name && !goesByText(node)));
    byLabel.set(alike, groupedBy(alike, storedLabelOf).set("", unnamed));
  }
  return byLabel.get(alike)?.get(name) ?? [];
}

export function locatorOf(tree: Tree, node: NodeFacts): Locator {
  const { signature, role, timeless: key } = node;
  const among = (nodes: NodeFacts[] = []): number =>
    Math.max(
      nodes.findIndex(({ id }) => id === node.id),
      0,
    );
  return {
    signature,
    role,
    name: storedLabelOf(node),
    index: among(twins(tree, signature, storedLabelOf(node))),
    place: labelOf(node) ? undefined : node.place,
    timeless: key ? { key, index: among(byTimelessKey(tree).get(key)) } : undefined,
  };
}

/** A name, or the numbers or the time in it, may have moved on since the locator was made. */
export function locate(tree: Tree, { signature, name, index, timeless }: Locator): NodeFacts | undefined {
  const ticking = timeless && byTimelessKey(tree).get(timeless.key)?.[timeless.index];
  if (ticking) return ticking;
  const exact = twins(tree, signature, name);
  if (exact.length > 0) return exact[index];
  // A stored locator has lost the secrets in its name, which the page still shows.
  const whole = isRedacted(name)
    ? fromTemplate(tree, signature).filter((node) => matchesRedacted(name, labelOf(node)))
    : [];
  if (whole.length > 0) return whole[index];
  const isAlike = (node: NodeFacts): boolean =>
    node.signature !== node.place ||
    node.states.haspopup !== undefined ||
    withoutNumbers(storedLabelOf(node)) === withoutNumbers(name);
  const alike = fromTemplate(tree, signature).filter(isAlike);
  if (alike.length === 1) return alike[0];
  const resized = fromTemplate(tree, signature).filter((node) => differsByItsList(node, name));
  return resized.length === 1 ? resized[0] : undefined;
}

/** The element is there and rendered. */
export const isInPage = (tree: Tree, at: Locator): boolean => isRendered(tree, locate(tree, at)?.id);

/** A name that comes from the content includes the items of the element's list while that is open. */
function differsByItsList(node: NodeFacts, name: string): boolean {
  const label = storedLabelOf(node);
  const hasList = (node.states.haspopup ?? node.states.expanded) !== undefined;
  return hasList && (label.startsWith(`${name} `) || name.startsWith(`${label} `));
}

/** Whether `now` is the element that `earlier` was. A list may render its items again, or reuse them for others. */
export function sameElement(tree: Tree, earlier: NodeFacts, now: NodeFacts): boolean {
  const [kept, label] = [nodeAt(tree, earlier.id), labelOf(earlier)];
  const isReplaced = !kept || labelOf(kept) !== label;
  return earlier.id === now.id || (isReplaced && earlier.place === now.place && label === labelOf(now));
}

/** A node of an earlier state, with the nodes that were round it then. */
export interface Remembered {
  node: NodeFacts;
  among: Tree;
}

export const remember = ({ nodes, root }: Tree, node: NodeFacts): Remembered => ({
  node,
  among: { nodes, root, layers: [] },
});

/**
 * The node in a later state: itself, the same element rendered again, or a new one that has its place and focus under
 * another name. When a row of a list has gone, no other row stands for it.
 */
export function successor(state: Tree & { focus?: FocusFacts }, { node, among }: Remembered): NodeFacts | undefined {
  const kept = nodeAt(state, node.id);
  if (kept) return kept;
  const label = labelOf(node);
  const twinsIn = (tree: Tree): NodeFacts[] =>
    twins(tree, node.signature, storedLabelOf(node)).filter((twin) => !hasPseudonyms(label) || labelOf(twin) === label);
  const [earlier, now] = [twinsIn(among), twinsIn(state)];
  const index = earlier.findIndex(({ id }) => id === node.id);
  if (now.length > 0 && earlier.length === now.length) return now[Math.max(index, 0)];
  const active = activeItem(state, state.focus?.node);
  return active?.place === node.place && !among.nodes.has(active.id) ? active : undefined;
}

export const locatorKey = ({ signature, name, index, timeless }: Locator): string =>
  timeless ? `${timeless.key} ${timeless.index}` : `${signature} ${index} ${name}`;

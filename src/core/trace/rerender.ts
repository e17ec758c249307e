/** Follows an element through a step in which the page rendered it again. */
import { isTab } from "./action.ts";
import { fromTemplate, labelOf, remember, successor } from "./locate.ts";
import type { NodeFacts } from "./node.ts";
import type { FocusFacts, Observation, Step } from "./observation.ts";
import { nodeAt, type Tree } from "./tree.ts";

type Focused = Tree & { focus?: FocusFacts };

export interface Rendering extends Step {
  before: Focused;
  after: Focused;
}

const scrolls = ({ events }: Observation): boolean => events.some(({ type }) => type === "scroll");

/** The text that went is the text that came, and nothing scrolled. A virtual list that moves on does neither. */
function showsTheSame(observation: Observation): boolean {
  const texts = (type: "text-gained" | "text-lost"): string =>
    JSON.stringify(observation.events.flatMap((event) => (event.type === type ? [event.text] : [])).sort());
  return !scrolls(observation) && texts("text-gained") === texts("text-lost");
}

/** It has a name, is in no row, and has no other like it. */
const isOneOfAKind = (tree: Tree, node: NodeFacts): boolean =>
  labelOf(node) !== "" && node.signature !== node.place && fromTemplate(tree, node.signature).length === 1;

/** Focus is at the same spot and segment. A table's editor that has gone on to the next cell is not. */
function focusLiesAsBefore({ action, observation, before, after }: Rendering): boolean {
  const [from, to] = [before.focus, after.focus];
  if (!from || !to || from.selection !== to.selection) return false;
  return (from.rect.x === to.rect.x && from.rect.y === to.rect.y) || (!isTab(action) && scrolls(observation));
}

/** Gives, for a node from before the step, the new one that is surely the same element, or else the node itself. */
export function followRendering(step: Rendering): (node: NodeFacts) => NodeFacts {
  const { before, after, observation } = step;
  let isSameView: boolean | undefined;
  return (node) => {
    const last = after.nodes.has(node.id) ? undefined : nodeAt(before, node.id);
    if (!last) return node;
    isSameView ??= showsTheSame(observation);
    const now = isSameView || isOneOfAKind(before, last) ? successor(after, remember(before, last)) : undefined;
    if (!now || before.nodes.has(now.id) || labelOf(now) !== labelOf(last)) return node;
    if (last.id !== before.focus?.node || now.id !== after.focus?.node) return now;
    const hasSameItem = nodeAt(before, last.active)?.name === nodeAt(after, now.active)?.name;
    return hasSameItem && focusLiesAsBefore(step) ? now : node;
  };
}

/** Focus is on the element that had it, which may have been rendered again. */
export function focusStays(step: Rendering): boolean {
  const from = nodeAt(step.before, step.before.focus?.node);
  return from !== undefined && followRendering(step)(from).id === step.after.focus?.node;
}

export const RENDERED_AGAIN = "The page renders it again as keys are pressed.";

/** For a message about a stop that holds focus: a last sentence, if the page has replaced its node since. */
export const noteOnRendering = (tree: Tree, stop: NodeFacts): string =>
  !tree.nodes.has(stop.id) && fromTemplate(tree, stop.signature).length > 0 ? ` ${RENDERED_AGAIN}` : "";

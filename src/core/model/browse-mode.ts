/** A screen reader's keys that jump through the page by kind of element. */
import type { NodeFacts } from "../trace/node.ts";
import { isField, isLandmark } from "../trace/roles.ts";
import { focused, type State } from "../trace/state.ts";
import { allNodes, isDisabled, isExposed } from "../trace/tree.ts";

export const JUMP_KINDS = ["heading", "landmark", "field", "link"] as const;
export type JumpKind = (typeof JUMP_KINDS)[number];

const IS_OF_KIND: Record<JumpKind, (node: NodeFacts) => boolean> = {
  heading: ({ role }) => role === "heading",
  landmark: isLandmark,
  field: isField,
  link: ({ role }) => role === "link",
};

/** The next of its kind after focus, in reading order. With focus nowhere, the first. A jump does not wrap. */
export function nextOfKind(state: State, kind: JumpKind): NodeFacts | undefined {
  const nodes = allNodes(state);
  const from = nodes.findIndex(({ id }) => id === focused(state)?.id);
  return nodes
    .slice(from + 1)
    .find((node) => IS_OF_KIND[kind](node) && isExposed(state, node.id) && !isDisabled(state, node.id));
}

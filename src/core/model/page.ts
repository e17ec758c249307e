/** When the page as a whole, or a node of it, is looked at. */
import type { NodeFacts } from "../trace/node.ts";
import type { State } from "../trace/state.ts";
import { allNodes, frameOf, isExposed, nodeAt } from "../trace/tree.ts";
import { isProbe } from "./keys.ts";
import { isAtRest, isModal } from "./layers.ts";
import { stateAtom } from "./vocabulary.ts";

/** The exposed nodes that are new or changed in this state. An invariant has already been judged on all others. */
export const freshlyExposed = (state: State, test: (node: NodeFacts) => unknown): NodeFacts[] =>
  !state.via || isProbe(state.via) ? [] : state.via.fresh.filter((node) => test(node) && isExposed(state, node.id));

/** A page has loaded, a view has replaced another or a modal that came with the page has gone, and no layer is in the way. */
export function isNewView(state: State): boolean {
  const { via } = state;
  if (!via || isProbe(via) || !isAtRest(state)) return false;
  const isUncovered = via.closed.some((layer) => isModal(layer) && layer.openedBy === "itself");
  return via.observation.keyframe === true || via.viewReplaced || isUncovered;
}

/** The exposed nodes of the top document, in reading order. */
export const exposedNodes = (state: State, test: (node: NodeFacts) => unknown): NodeFacts[] =>
  allNodes(state).filter((node) => test(node) && isExposed(state, node.id) && !frameOf(state, node.id));

export const mainOf = (state: State): NodeFacts | undefined => exposedNodes(state, ({ role }) => role === "main")[0];

/** What a finding about the whole page points at. */
export function pageOf(state: State): NodeFacts[] {
  const root = nodeAt(state, state.root);
  return root ? [{ ...root, role: "document", name: state.page.title }] : [];
}

export const named = stateAtom("named", (_, { name }: NodeFacts) => name !== "");

export const exposed = stateAtom("exposed", (state, { id }: NodeFacts) => isExposed(state, id));

/** Things that the pointer drags. */
import { eventsOf } from "../trace/change.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import type { State, Transition } from "../trace/state.ts";
import { allNodes, isShown, nodeAt } from "../trace/tree.ts";

/** The handles of one list or board, in reading order. */
export const handlesLike = (state: State, handle: NodeFacts): NodeFacts[] =>
  allNodes(state).filter(({ id, place, suggestsDrag }) => suggestsDrag && place === handle.place && isShown(state, id));

/** Items changed places in their list, or one went to another list. */
export function rearranges({ before, after, observation }: Transition): boolean {
  const [gone, come] = [eventsOf(observation, "hidden"), eventsOf(observation, "shown")];
  const isMoved = ({ id, parent, children, suggestsDrag }: NodeFacts): boolean => {
    const earlier = nodeAt(before, id);
    if (!earlier) return false;
    const kept = children.filter((child) => earlier.children.includes(child));
    const isShuffled = kept.join() !== earlier.children.filter((child) => kept.includes(child)).join();
    return isShuffled || (suggestsDrag !== undefined && earlier.parent !== parent);
  };
  return (
    eventsOf(observation, "reorder").length > 0 ||
    observation.nodes.some(isMoved) ||
    come.some(({ node, text }) =>
      gone.some((old) => text !== "" && old.text === text && old.parent !== nodeAt(after, node)?.parent),
    )
  );
}

/** Where a handle is dragged to: the next one like it or, for the last, the one before. */
export function nextHandle(state: State, id: NodeId): NodeId | undefined {
  const handle = nodeAt(state, id);
  const ids = handle ? handlesLike(state, handle).map((each) => each.id) : [];
  return ids[ids.indexOf(id) + 1] ?? ids[ids.indexOf(id) - 1];
}

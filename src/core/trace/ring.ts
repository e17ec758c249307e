/** The history of Tab: the stops that an unbroken run of Tabs has met, and whether it has come round. */
import { List, Map as PersistentMap } from "immutable";
import type { NodeFacts, NodeId } from "./node.ts";
import { hasInnerStops } from "./roles.ts";

export interface Walk {
  stops: List<NodeFacts>;
  positions: PersistentMap<NodeId, number>;
  /** How many stops had been met when Tab last went past the end of the page. */
  edgeAt?: number;
  /** The last Tab made new stops, as a row does that reveals its actions on focus. */
  reveals?: boolean;
  /** It began again, because stops had come behind it. It does so only once, so that a lap always ends. */
  renewed?: true;
  /** Once it has come round: the cycle, and whether that leads through the browser's own controls. */
  ring?: { stops: NodeFacts[]; open: boolean };
}

export function walkFrom(stop: NodeFacts | undefined, atEdge = false): Walk {
  const empty: Walk = { stops: List(), positions: PersistentMap(), edgeAt: atEdge ? 0 : undefined };
  return stop ? withStop(empty, stop) : empty;
}

const withStop = (walk: Walk, stop: NodeFacts): Walk => ({
  ...walk,
  stops: walk.stops.push(stop),
  positions: walk.positions.set(stop.id, walk.stops.size),
});

/** The same walk, with each stop that was rendered again replaced by its new node. */
export function walkAfterRendering(walk: Walk, follow: (stop: NodeFacts) => NodeFacts): Walk {
  if (walk.ring) return walk;
  const stops = walk.stops.map(follow);
  if (stops.every((stop, i) => stop === walk.stops.get(i))) return walk;
  return { ...walk, stops, positions: PersistentMap(stops.map(({ id }, i): [NodeId, number] => [id, i])) };
}

export interface TabMove {
  to: NodeFacts | undefined;
  pastEdge: boolean;
  /** The page cancelled the key, or focus left and was put back. */
  interfered: boolean;
}

export function walkOn(walk: Walk, { to, pastEdge, interfered }: TabMove): Walk {
  if (walk.ring) return walk;
  // From edge to edge is a whole lap, even where a virtual list has replaced every node on the way.
  if (pastEdge && walk.edgeAt !== undefined && walk.stops.size > walk.edgeAt) {
    return { ...walk, ring: { stops: walk.stops.slice(walk.edgeAt).toArray(), open: true } };
  }
  const moved = pastEdge ? { ...walk, edgeAt: walk.stops.size } : walk;
  if (!to) return moved;
  const met = walk.positions.get(to.id);
  if (met === undefined) return withStop(moved, to);
  if (met === walk.stops.size - 1 && !pastEdge && !interfered && hasInnerStops(to)) return moved;
  const open = moved.edgeAt !== undefined && moved.edgeAt > met;
  return { ...moved, ring: { stops: walk.stops.slice(met).toArray(), open } };
}

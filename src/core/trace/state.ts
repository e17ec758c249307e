/** Folds steps into states. A state is immutable, and holds the history that properties need. */

import { Map as PersistentMap, Set as PersistentSet } from "immutable";
import { type Action, isActivation, isArrow, isTab, keyOf, probeOf } from "./action.ts";
import { type Change, changeOf, eventsOf } from "./change.ts";
import { asDisplayCondition, type DisplayCondition } from "./conditions.ts";
import {
  type Confinement,
  confinedTo,
  confinementAfterRendering,
  movesWithin,
  type Stay,
  stayAfter,
  tryExit,
} from "./exits.ts";
import { followLayers, type Layered, layerOf, type OpenLayer } from "./layers.ts";
import { fromTemplate, locatorKey } from "./locate.ts";
import type { NodeFacts, NodeId } from "./node.ts";
import { type FocusFacts, isUnsettled, type Observation, type PageFacts, type Step } from "./observation.ts";
import { followRendering } from "./rerender.ts";
import { type Walk, walkAfterRendering, walkFrom, walkOn } from "./ring.ts";
import { allNodes, compareOrder, contains, frameOf, isRendered, nodeAt, nodesAt, subtree, type Tree } from "./tree.ts";

export interface State extends Layered {
  page: PageFacts;
  focus?: FocusFacts;
  walk: Walk;
  confinement?: Confinement;
  stay?: Stay;
  condition?: DisplayCondition;
  /** The controls on which Enter, Space or an arrow has been pressed. */
  pressed: PersistentSet<NodeId>;
  /** The last click probe on each element, by `locatorKey`. */
  clicks: PersistentMap<string, Transition>;
  /** The step that led here. Its `before` has none, so states do not chain. */
  via?: Transition;
}

export interface Transition extends Step, Change {
  before: State;
  after: State;
  opened: OpenLayer[];
  closed: OpenLayer[];
  /** Nodes that are new, changed or newly exposed: all that an invariant needs to look at again. */
  fresh: NodeFacts[];
  /** Tab went past the page's first or last stop. */
  pastEdge: boolean;
  /** The page cancelled the key. */
  prevented: boolean;
}

export const NO_PAGE: State = {
  nodes: PersistentMap(),
  layers: [],
  page: { url: "", title: "", viewport: { width: 0, height: 0 }, textLength: 0, textBlocks: 0 },
  walk: walkFrom(undefined),
  pressed: PersistentSet(),
  clicks: PersistentMap(),
};

export const focused = (state: State): NodeFacts | undefined => nodeAt(state, state.focus?.node);

function treeAfter(before: Tree, { keyframe, nodes, removed, layers }: Observation): Tree {
  const changed = before.nodes.withMutations((map) => {
    for (const id of removed) map.delete(id);
    for (const node of nodes) map.set(node.id, node);
  });
  return { nodes: changed, layers, root: keyframe ? nodes.find((node) => node.parent === undefined)?.id : before.root };
}

function freshNodes(before: Tree, { nodes, keyframe }: Observation, after: Tree, last?: Transition): NodeFacts[] {
  // Nodes that came while the page was still changing could not be judged then.
  const postponed = last && !keyframe && isUnsettled(last.observation) ? last.fresh.map(({ id }) => id) : [];
  const unhidden = nodes.filter((node) => before.nodes.get(node.id)?.hides && !node.hides);
  const more = [...nodesAt(after, postponed), ...unhidden.flatMap(({ id }) => subtree(after, id))];
  return more.length === 0 ? nodes : [...new Set([...nodes, ...more])];
}

const isTabStop = (tree: Tree, id: NodeId): boolean => isRendered(tree, id) && nodeAt(tree, id)?.tabbable === true;

/** Actions after which the next Tab goes where it would have gone anyway. */
const keepsPlace = (action: Action, before: State, after: Observation): boolean =>
  ("wait" in action || "idle" in action || probeOf(action, "focus-pixels") !== undefined) &&
  before.focus?.node === after.focus?.node;

/** A new kind of stop has come where the walk has been already, so that its lap would miss it. */
function hasNewStopBehind(before: State, { nodes, keyframe }: Observation, after: State): boolean {
  const focus = after.focus?.node;
  if (keyframe || focus === undefined || after.walk.edgeAt === undefined) return false;
  return nodes.some(
    ({ id, tabbable, signature }) =>
      tabbable &&
      !isTabStop(before, id) &&
      !fromTemplate(before, signature).some((other) => isTabStop(before, other.id)) &&
      !layerOf(after, id) &&
      compareOrder(after, id, focus) < 0,
  );
}

/**
 * Focus has moved against the key's direction. Where the page's last stop is in a frame, nothing else shows that Tab went
 * past the page's end: the frame only hears focus leave it.
 */
function goesRound(tree: Tree, action: Action, { before, after }: { before?: NodeId; after?: NodeId }): boolean {
  const [from, to] = [nodeAt(tree, before), nodeAt(tree, after)];
  if (!from || !to || from.tabIndex || to.tabIndex) return false;
  // Focus that comes back into the frame, past other stops, has been put back by a script.
  const frame = frameOf(tree, from.id)?.id;
  const isOutside = ({ id, tabbable }: NodeFacts): boolean => tabbable === true && !contains(tree, frame, id);
  if (contains(tree, frame, to.id) && allNodes(tree).some(isOutside)) return false;
  return compareOrder(tree, from.id, to.id) * (keyOf(action) === "Tab" ? 1 : -1) >= 0;
}

/** Only a load ends it. A link that leads to another document does not. */
function conditionAfter({ condition }: State, action: Action): State["condition"] {
  if ("condition" in action) return asDisplayCondition(action.condition);
  return "load" in action ? undefined : condition;
}

export function fold(previous: State, { action, observation }: Step): Transition {
  const origin: State = { ...previous, via: undefined };
  // Nothing of one document carries over to the next.
  const before = observation.keyframe ? NO_PAGE : origin;
  const tree = treeAfter(before, observation);
  const focus = { before: before.focus?.node, after: observation.focus?.node };
  const { layers, opened, closed } = followLayers(before, observation.keyframe ? { load: "" } : action, tree, focus);
  const change = changeOf(before, observation, tree);
  const prevented = eventsOf(observation, "key").some((event) => event.prevented);
  // After Tab has left the page from a frame, the next key may wake that frame, which focuses its last stop again.
  const left = previous.via?.pastEdge && !previous.focus ? previous.via : undefined;
  const leftFrom = left?.before.focus?.node ?? left?.trail.at(-1);
  const restsOutside = !observation.focus && change.trail.every((id) => id === leftFrom) && !prevented;
  const edges = eventsOf(observation, "edge");
  const isUntouched = !prevented && change.trail.length <= 1;
  const wrapsFromFrame = edges.length > 0 && isUntouched && goesRound(tree, action, focus);
  const pastEdge = isTab(action) && (restsOutside || wrapsFromFrame || edges.some(({ ofFrame }) => !ofFrame));

  const isPress = focus.before !== undefined && (isActivation(action) || isArrow(action));
  const pressed = isPress ? before.pressed.add(focus.before as NodeId) : before.pressed;

  const { page } = observation;
  const after: State = {
    ...tree,
    layers,
    page,
    focus: observation.focus,
    walk: before.walk,
    pressed,
    clicks: before.clicks,
    condition: conditionAfter(previous, action),
  };
  if (isTab(action) && focus.before === focus.after) after.stay = stayAfter(before, action);
  else if (keepsPlace(action, before, observation)) after.stay = before.stay;
  const follow = followRendering({ action, observation, before, after });
  if (observation.removed.length > 0) after.walk = walkAfterRendering(before.walk, follow);
  const to = focused(after);
  const sameLayers = [...opened, ...closed].every(({ kind }) => kind !== "modal");
  if (keyOf(action) === "Tab" && sameLayers && !observation.keyframe && observation.wait !== "interrupted") {
    const interfered = prevented || change.trail.length > 0;
    const reveals = observation.nodes.some(({ id, tabbable }) => tabbable && !isTabStop(before, id));
    if (!movesWithin(before, after)) after.walk = { ...walkOn(after.walk, { to, pastEdge, interfered }), reveals };
  } else if (observation.keyframe || !keepsPlace(action, before, observation)) {
    after.walk = walkFrom(to, observation.keyframe && !to && !observation.page.url.includes("#"));
  }
  if (!before.walk.ring && !after.walk.renewed && hasNewStopBehind(before, observation, after))
    after.walk = { ...walkFrom(to), reveals: after.walk.reveals, renewed: true };
  const { ring } = after.walk;
  // A control whose effect the guards held back might have been the way out.
  const mayHaveLeft = pastEdge || (isActivation(action) && observation.effects.length > 0);
  if (before.confinement && !mayHaveLeft) {
    const [cycle, from] = [confinementAfterRendering(before.confinement, follow), focused(before)];
    after.confinement = tryExit(cycle, action, after, { ...focus, before: from && follow(from).id }, change);
  }
  if (ring && !ring.open && !before.walk.ring) after.confinement ??= confinedTo(ring.stops, after);

  const fresh = freshNodes(before, observation, tree, previous.via);
  after.via = { action, observation, ...change, before: origin, after, opened, closed, fresh, pastEdge, prevented };
  const click = probeOf(action, "click");
  if (click) after.clicks = before.clicks.set(locatorKey(click.target), after.via);
  return after.via;
}

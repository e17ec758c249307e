/** The history of a closed cycle of Tab stops: which ways out of it have been tried. */
import { type Action, isActivation, isArrow, keyOf } from "./action.ts";
import { compositeOf } from "./composite.ts";
import { isInside, type Layered } from "./layers.ts";
import type { NodeFacts, NodeId } from "./node.ts";
import type { FocusFacts } from "./observation.ts";
import { nodeAt } from "./tree.ts";

type Focused = Layered & { focus?: FocusFacts };

export interface Confinement {
  stops: NodeFacts[];
  /** The layers that were open when the cycle was found. */
  layers: NodeId[];
  /** How often Shift+Tab was pressed. */
  backward: number;
  /** Which of Escape and the arrows were pressed. */
  keys: string[];
  pressed: NodeId[];
  /** Tabs pressed since anything else was tried. */
  forward: number;
}

export const confinedTo = (stops: NodeFacts[], tree: Layered): Confinement => ({
  stops,
  layers: tree.layers.filter(({ kind }) => kind !== "tooltip").map(({ node }) => node),
  backward: 0,
  keys: [],
  pressed: [],
  forward: 0,
});

/** Focus is where it was, but the widget has gone on to its next item or segment. */
export function movesWithin(before: Focused, after: Focused): boolean {
  const [from, to] = [nodeAt(before, before.focus?.node), nodeAt(after, after.focus?.node)];
  if (!from || from.id !== to?.id || from.field?.version !== to.field?.version) return false;
  const isNewItem = typeof to.active === "number" && to.active !== from.active && after.layers.length === 0;
  return isNewItem || (after.focus?.selection !== undefined && after.focus.selection !== before.focus?.selection);
}

/** A layer that one of the cycle's own controls has opened. */
export const detourOf = (confinement: Confinement, tree: Layered): Layered["layers"][number] | undefined =>
  tree.layers.findLast((layer) => layer.kind !== "tooltip" && !confinement.layers.includes(layer.node));

function holds(confinement: Confinement, tree: Layered, focus: NodeId | undefined): boolean {
  const [node, detour] = [nodeAt(tree, focus), detourOf(confinement, tree)];
  if (!node) return false;
  if (detour && isInside(tree, detour, focus)) return true;
  if (confinement.layers.some((id) => !tree.layers.some((layer) => layer.node === id))) return false;
  const widget = compositeOf(tree, node.id)?.id;
  return confinement.stops.some(({ id }) => id === focus || (widget && compositeOf(tree, id)?.id === widget));
}

/** Records the action as a way out that was tried. Gives nothing once focus has left the cycle. */
export function tryExit(
  confinement: Confinement,
  action: Action,
  after: Layered,
  focus: { before?: NodeId; after?: NodeId },
): Confinement | undefined {
  if (!holds(confinement, after, focus.after)) return undefined;
  const key = keyOf(action);
  if (key === "Tab") return { ...confinement, forward: confinement.forward + 1 };
  if (key === "Shift+Tab") return { ...confinement, backward: confinement.backward + 1 };
  if (key && (key === "Escape" || isArrow(action))) {
    return { ...confinement, keys: [...new Set([...confinement.keys, key])], forward: 0 };
  }
  if (!isActivation(action) || focus.before === undefined) return confinement;
  return { ...confinement, pressed: [...new Set([...confinement.pressed, focus.before])], forward: 0 };
}

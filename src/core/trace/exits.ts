/** The history of a closed cycle of Tab stops: which ways out of it have been tried. */
import { type Action, isActivation, isArrow, keyOf } from "./action.ts";
import type { Change } from "./change.ts";
import { compositeOf } from "./composite.ts";
import { withoutNumbers } from "./hash.ts";
import { isInside, type Layered } from "./layers.ts";
import type { NodeFacts, NodeId } from "./node.ts";
import type { FocusFacts } from "./observation.ts";
import { nodeAt } from "./tree.ts";

/** The items that the focused element has stood for, while this key was pressed on it again and again. */
export interface Stay {
  key?: string;
  items: string[];
}

type Focused = Layered & { focus?: FocusFacts; stay?: Stay };

export interface Confinement {
  stops: NodeFacts[];
  /** The layers that were open when the cycle was found. */
  layers: NodeId[];
  /** How often Shift+Tab was pressed. */
  backward: number;
  /** Which of Escape and the arrows were pressed. */
  keys: string[];
  /** The controls that were pressed since a press last brought something new. */
  pressed: NodeId[];
  /** The check boxes, radio buttons and switches on which Space was pressed. */
  ticked: NodeId[];
  /** What presses have brought, each once. */
  answers: string[];
  /** Tabs pressed since anything else was tried. */
  forward: number;
}

export const confinedTo = (stops: NodeFacts[], tree: Layered): Confinement => ({
  stops,
  layers: tree.layers.filter(({ kind }) => kind !== "tooltip").map(({ node }) => node),
  backward: 0,
  keys: [],
  pressed: [],
  ticked: [],
  answers: [],
  forward: 0,
});

/** The same cycle, with each stop that was rendered again replaced by its new node. */
export function confinementAfterRendering(
  confinement: Confinement,
  follow: (stop: NodeFacts) => NodeFacts,
): Confinement {
  const stops = confinement.stops.map(follow);
  const renewed = (id: NodeId): NodeId => stops[confinement.stops.findIndex((stop) => stop.id === id)]?.id ?? id;
  return { ...confinement, stops, pressed: confinement.pressed.map(renewed), ticked: confinement.ticked.map(renewed) };
}

/** A page may have one button that it renames for each item in turn. A counter or a clock is the same item throughout. */
const itemOf = (state: Focused): string =>
  `${withoutNumbers(nodeAt(state, state.focus?.node)?.name ?? "")} ${state.focus?.rect.y}`;

/** After a Tab or Shift+Tab that has left focus where it was. */
export function stayAfter(before: Focused, action: Action): Stay {
  const key = keyOf(action);
  return { key, items: [...(before.stay && before.stay.key === key ? before.stay.items : []), itemOf(before)] };
}

/** Focus is where it was, but the widget has gone on to its next item or segment. */
export function movesWithin(before: Focused, after: Focused): boolean {
  const [from, to] = [nodeAt(before, before.focus?.node), nodeAt(after, after.focus?.node)];
  if (!from || from.id !== to?.id || from.field?.version !== to.field?.version) return false;
  const isNewItem = typeof to.active === "number" && to.active !== from.active && after.layers.length === 0;
  const standsForNewItem = from.name !== to.name && !to.field && after.stay?.items.includes(itemOf(after)) === false;
  return (
    isNewItem ||
    standsForNewItem ||
    (after.focus?.selection !== undefined && after.focus.selection !== before.focus?.selection)
  );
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

/** A counter answers each press with something new, so only this many answers are followed. */
export const MOST_ANSWERS = 20;

export const isTickable = ({ role }: NodeFacts): boolean => ["checkbox", "radio", "switch"].includes(role);

/** The words and states that a step brought. It is empty if there were none. */
const answerOf = ({ gained, shown, altered }: Change, after: Layered): string =>
  [
    ...gained.map(({ text }) => text),
    ...shown.map(({ text, node }) => text || nodeAt(after, node)?.name),
    ...altered.map(({ to }) => JSON.stringify([to.name, to.states])),
  ]
    .filter(Boolean)
    .join("\n");

/** A ticked box, or the next page of a tour, may let a button work that did nothing before. */
function afterPress(
  confinement: Confinement,
  action: Action,
  control: NodeId,
  after: Layered,
  change: Change,
): Confinement {
  const { pressed, ticked, answers } = confinement;
  const node = nodeAt(after, control);
  if (node && isTickable(node)) {
    const isFirstTick = keyOf(action) === "Space" && !ticked.includes(control);
    return isFirstTick ? { ...confinement, ticked: [...ticked, control], pressed: [] } : confinement;
  }
  const answer = detourOf(confinement, after) ? "" : answerOf(change, after);
  return answer && !answers.includes(answer) && answers.length < MOST_ANSWERS
    ? { ...confinement, answers: [...answers, answer], pressed: [] }
    : { ...confinement, pressed: [...new Set([...pressed, control])] };
}

/** Records the action as a way out that was tried. Gives nothing once focus has left the cycle. */
export function tryExit(
  confinement: Confinement,
  action: Action,
  after: Layered,
  focus: { before?: NodeId; after?: NodeId },
  change: Change,
): Confinement | undefined {
  if (!holds(confinement, after, focus.after)) return undefined;
  const key = keyOf(action);
  if (key === "Tab") return { ...confinement, forward: confinement.forward + 1 };
  if (key === "Shift+Tab") return { ...confinement, backward: confinement.backward + 1 };
  if (key && (key === "Escape" || isArrow(action))) {
    return { ...confinement, keys: [...new Set([...confinement.keys, key])], forward: 0 };
  }
  if (!isActivation(action) || focus.before === undefined) return confinement;
  return { ...afterPress(confinement, action, focus.before, after, change), forward: 0 };
}

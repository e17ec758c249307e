/**
 * A box that is no widget may be one Tab stop for all that it holds, while arrows move only a highlight in it, as in a
 * canvas or a tree with no roles. Only the arrows can tell.
 */
import { type Action, isArrow, keyOf, probeOf } from "../trace/action.ts";
import { causedEvents } from "../trace/change.ts";
import { isInFront } from "../trace/layers.ts";
import { locate, locatorOf } from "../trace/locate.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import { isComposite, isControl } from "../trace/roles.ts";
import type { State, Transition } from "../trace/state.ts";
import { closest, isShown, nodeAt } from "../trace/tree.ts";
import { wayBackFrom } from "./neighbour.ts";
import { stateAtom } from "./vocabulary.ts";

interface InBox {
  box: NodeId | undefined;
}

const ARROWS = ["ArrowDown", "ArrowRight"];

export const isBox = (node: NodeFacts | undefined): node is NodeFacts =>
  node !== undefined && !isControl(node) && !isComposite(node);

/** The nearest Tab stop round the node, if that is a box and no frame. It goes by its id, since its text may change. */
export function keyedBoxOf(state: State, node: NodeFacts): NodeId | undefined {
  const box = closest(state, node.parent, ({ tabbable }) => tabbable);
  return isBox(box) && box.tag !== "iframe" ? box.id : undefined;
}

const isArrowOn = ({ action, before }: Transition, box: NodeId): boolean =>
  isArrow(action) && before.focus?.node === box;

/** The page cancelled an arrow on the box, or restyled something where nothing scrolled. */
function takesArrow(step: Transition, box: NodeId): boolean {
  const saw = (type: "restyle" | "scroll"): boolean => causedEvents(step.observation, type).length > 0;
  return isArrowOn(step, box) && (step.prevented || (saw("restyle") && !saw("scroll")));
}

/** The way back from a click, then focus on the box, then each arrow until the page takes one. */
export function nextOnBox(state: State, box: NodeId | undefined): Action | undefined {
  const [last, node] = [state.via, nodeAt(state, box)];
  if (!node || !last || takesArrow(last, node.id)) return undefined;
  const hasFocus = state.focus?.node === node.id;
  if (isArrowOn(last, node.id)) {
    const key = ARROWS[ARROWS.indexOf(keyOf(last.action) ?? "") + 1];
    return key && hasFocus ? { key } : undefined;
  }
  const wayBack = probeOf(last.action, "click") && wayBackFrom(last);
  if (wayBack) return wayBack;
  if ("focus" in last.action && locate(last.before, last.action.focus)?.id === node.id)
    return hasFocus ? { key: "ArrowDown" } : undefined;
  return isShown(state, node.id) && isInFront(state, node.id) ? { focus: locatorOf(state, node) } : undefined;
}

/** The verdict is put off until the arrows, which can only lower a finding to review. */
export const awaitsArrows = stateAtom(
  "awaitsArrows",
  (state, box: NodeId | undefined) => nextOnBox(state, box) !== undefined,
);

/** The exception of each property that waits by `awaitsArrows`. */
export const keyedBox = {
  reason: "A Tab stop round it takes the arrows, which may move a highlight to it.",
  applies: ({ box }: InBox, step: Transition): boolean => box !== undefined && takesArrow(step, box),
  review: true,
} as const;

export const doubtByArrows = (binding: InBox, step: Transition): string =>
  keyedBox.applies(binding, step) ? " A Tab stop round it takes the arrows, so check whether they lead to it." : "";

/** Which earlier steps of a trail a step or an element needs. Steps go by their positions in the trail. */

import { mayAct, wouldHaveLeft } from "../../core/model/effect.ts";
import { activationOf } from "../../core/model/keys.ts";
import { isModal, isTooltip, opensOrClosesLayer } from "../../core/model/layers.ts";
import { isActivation, isArrow, isTab, isTyping, keyOf, movesFocus, probeOf } from "../../core/trace/action.ts";
import { isInFront, isInside, layerOf, type OpenLayer, topModal } from "../../core/trace/layers.ts";
import { locate, locatorKey, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { isField, takesText } from "../../core/trace/roles.ts";
import { focused, type State, type Transition } from "../../core/trace/state.ts";
import { closest, contains, isDisabled, isRendered, isShown, nodeAt, subtree } from "../../core/trace/tree.ts";
import type { JudgedStep } from "../session/recorder.ts";
import { isWitnessAction } from "../session/witness.ts";
import { arrivalsIn } from "./arrivals.ts";
import { fieldsOf } from "./forms.ts";

export const stepAt = (trail: JudgedStep[], index: number): Transition => (trail[index] as JudgedStep).step;

export const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(to - from, 0) }, (_, i) => from + i);

/** It only moves focus, or is a probe, on which no later key may rest. */
const isTravel = ({ action }: Transition): boolean => isTab(action) || !isWitnessAction(action) || "probe" in action;

/** It presses a control, types or clicks, any of which may change the user's data. */
export const operates = ({ action }: Pick<Transition, "action">): boolean =>
  isActivation(action) ||
  isTyping(action) ||
  "pointer" in action ||
  (probeOf(action, "click") ?? probeOf(action, "drag")) !== undefined;

/** The guards held back what it set off, and no later key can rest on it: it changed nothing, or would have left the page. */
function wasOnlyHeld(step: Transition): boolean {
  const { effects, nodes, removed } = step.observation;
  return wouldHaveLeft(step) || (effects.length > 0 && nodes.length + removed.length === 0);
}

/** The element that a Tab or a script gave focus to, as it was before: focus may rename it, or be passed on. */
export function landingOf({ before, after, trail, action }: Transition): NodeFacts | undefined {
  if ("focus" in action) return locate(before, action.focus);
  const id = [...trail, after.focus?.node].find((each) => isRendered(before, each));
  return nodeAt(before, id);
}

/** After it, the element is as it was before it was used. */
export const concludes = (step: Transition): boolean =>
  isTravel(step) ||
  "back" in step.action ||
  "condition" in step.action ||
  keyOf(step.action) === "Escape" ||
  step.viewReplaced ||
  wouldHaveLeft(step) ||
  !step.closed.every(isTooltip);

/** The item that the step activates, in a menu or list that keeps focus on itself. It may remember where it last was. */
export function chosenItem({ action, before }: Transition): NodeFacts | undefined {
  const holder = focused(before);
  return isActivation(action) && holder && !takesText(holder) ? nodeAt(before, holder.active ?? undefined) : undefined;
}

export function startOfTransaction(trail: JudgedStep[], index: number, isTrigger = false): number {
  const { action } = stepAt(trail, index);
  if ("condition" in action || (isTab(action) && !isTrigger) || chosenItem(stepAt(trail, index))) return index;
  const holder = stepAt(trail, index).before.focus?.node;
  const leadsOn = (step: Transition): boolean => !concludes(step) && step.before.focus?.node === holder;
  let start = index;
  while (start > 1 && !trail[start]?.startsTask && leadsOn(stepAt(trail, start - 1))) start--;
  return start;
}

const openingOf = (trail: JudgedStep[], index: number, node: NodeId): number =>
  trail.findLastIndex(({ step }, i) => i <= index && step.opened.some((layer) => layer.node === node));

/** The last step up to `index` that brought the node, looking through re-renders. Not above 0 if the load did. */
function sourceOf(trail: JudgedStep[], index: number, node: NodeId): number {
  const [loaded, now] = [stepAt(trail, 0).after, stepAt(trail, index).after];
  const wanted = nodeAt(now, node);
  const opening = openingOf(trail, index, node);
  if (opening >= 0) return opening;
  // It may have been folded away and brought back since.
  if (wanted && isShown(loaded, locate(loaded, locatorOf(now, wanted))?.id)) return 0;
  let id = node;
  const source = trail.findLastIndex(({ step: { before, after } }, i) => {
    const facts = i <= index && !isShown(before, id) && isShown(after, id) ? nodeAt(after, id) : undefined;
    const twin = facts && locate(before, locatorOf(after, facts));
    if (twin && isShown(before, twin.id)) id = twin.id;
    return facts !== undefined && id === facts.id;
  });
  const layer = layerOf(now, node);
  // What a layer opens with may look like what it had the last time, while that was fading out.
  if (layer) return trail[source]?.step.opened.length ? Math.max(source, openingOf(trail, index, layer.node)) : source;
  // The first way to it needs none of the keys that put it away in between.
  const wasOnShow = ({ after }: Transition): boolean =>
    isShown(after, id) && !layerOf(after, id) && nodeAt(after, id)?.name === wanted?.name;
  const earlier = trail.findLastIndex(({ step }, i) => i < source && wasOnShow(step));
  return earlier > 0 ? sourceOf(trail, earlier, id) : source;
}

/** The last step that operated a control and showed a region in which the node now is. Not above 0 if there is none. */
export const revealerOf = (trail: JudgedStep[], state: State, id: NodeId): number =>
  trail.findLastIndex(({ step }) => operates(step) && step.shown.some(({ node }) => contains(state, node, id)));

const isEnabled = (state: State, id: NodeId | undefined): boolean =>
  id !== undefined &&
  !isDisabled(state, id) &&
  isInFront(state, id) &&
  !closest(state, id, ({ hides }) => hides === "inert");

/** The first step from `source` on after which the element was not disabled, inert or behind a modal. */
function enablerOf(trail: JudgedStep[], source: number, index: number, node: NodeId): number {
  const now = stepAt(trail, index).after;
  const wanted = nodeAt(now, node);
  const at = wanted && isEnabled(now, node) ? locatorOf(now, wanted) : undefined;
  return trail.findIndex(({ step: { after } }, i) => at && i >= source && isEnabled(after, locate(after, at)?.id));
}

/** The steps up to `index` without which the nodes would not be there, and what those need in turn. */
export function prerequisites(
  trail: JudgedStep[],
  index: number,
  nodes: (NodeId | undefined)[],
  needed: Set<number>,
): Set<number> {
  if (stepAt(trail, index).after.condition)
    include(
      trail,
      trail.findLastIndex(({ step }, i) => i <= index && "condition" in step.action),
      needed,
    );
  for (const id of nodes) {
    if (id === undefined) continue;
    const source = sourceOf(trail, index, id);
    // What came by itself needs no key. A move of focus may have brought it after all, and does no harm.
    const step = source > 0 ? stepAt(trail, source) : undefined;
    const isOfFocus = step && movesFocus(step.action);
    const isLate = step !== undefined && arrivalsIn(step).some((node) => node.id === id);
    // A panel that a key opened may fill later.
    const revealer = isLate ? revealerOf(trail.slice(0, source), step.after, id) : -1;
    if (revealer > 0) include(trail, revealer, needed);
    else if (source > 0 && (isOfFocus || !isLate)) include(trail, source, needed);
    const enabler = enablerOf(trail, Math.max(source, 0), index, id);
    if (enabler <= Math.max(source, 0) || enabler > index) continue;
    // The edit that enables a form's button is only the last that it needs.
    const { after } = stepAt(trail, enabler);
    const edits = editsOfForm(trail, enabler, after, nodeAt(after, id)).filter((edit) => edit > source);
    for (const each of [...edits, enabler]) include(trail, each, needed);
  }
  return needed;
}

/** The layers that a key may concern. A popup lower down is only slow to close, or is needed for what is in it. */
export function layersInUse({ layers }: State): NodeId[] {
  const open = layers.filter((layer) => !isTooltip(layer));
  return open.filter((layer) => isModal(layer) || layer === open.at(-1)).map(({ node }) => node);
}

/** A probe has a target of its own, and most conditions concern the whole state. */
export const restsOnFocus = ({ action }: Transition): boolean =>
  "condition" in action ? ["focus-contrast", "forced-colors"].includes(action.condition) : !("probe" in action);

/** A popup that stayed open when focus went on has no part in what another control does. */
export function footing(step: Transition): (NodeId | undefined)[] {
  const { before } = step;
  const focus = before.focus?.node;
  const isLeftBehind = (layer: OpenLayer): boolean =>
    layer.openedBy === "focus" &&
    !isModal(layer) &&
    !isInside(before, layer, focus) &&
    layer.invoker?.node.id !== focus;
  const layers = operates(step) ? before.layers.filter((layer) => !isLeftBehind(layer)) : before.layers;
  return [focus, ...layersInUse({ ...before, layers })];
}

/** An arrow that the page took no notice of. */
const wasIgnored = (step: Transition): boolean => isArrow(step.action) && !step.prevented && !mayAct(step);

const textsOf = (events: { text: string }[]): string[] => events.flatMap(({ text }) => text || []);

/** The step at which the same button brought what this press puts away, as a wizard's Next does. -1 if there is none. */
function earlierTurn(trail: JudgedStep[], index: number): number {
  const buttonOf = (step: Transition): string | undefined => {
    const control = activationOf(step)?.control;
    return control?.role === "button" ? locatorKey(locatorOf(step.before, control)) : undefined;
  };
  const step = stepAt(trail, index);
  const [button, went] = [buttonOf(step), textsOf([...step.hidden, ...step.lost])];
  if (!button || opensOrClosesLayer(step) || step.shown.length + step.gained.length === 0) return -1;
  const source = trail.findLastIndex(
    ({ step: { shown, gained } }, i) => i < index && textsOf([...shown, ...gained]).some((text) => went.includes(text)),
  );
  return source > 0 && buttonOf(stepAt(trail, source)) === button ? source : -1;
}

function include(trail: JudgedStep[], index: number, needed: Set<number>): void {
  if (needed.has(index)) return;
  const start = startOfTransaction(trail, index);
  for (let i = start; i <= index; i++) if (i === index || !wasIgnored(stepAt(trail, i))) needed.add(i);
  const turn = earlierTurn(trail, start);
  if (turn > 0) include(trail, turn, needed);
  // Focus can arrive from anywhere, so what was open on the way does not count.
  const step = stepAt(trail, start);
  const landing = isTravel(step) ? landingOf(step) : undefined;
  prerequisites(trail, start - 1, landing ? [landing.id] : footing(step), needed);
}

/** The steps in `known`, and these with all that they need. */
export function including(trail: JudgedStep[], indices: number[], known: Iterable<number> = []): Set<number> {
  const needed = new Set(known);
  for (const index of indices) include(trail, index, needed);
  return needed;
}

/** The steps before `until` that typed in these fields or ticked them. */
function editsOf(trail: JudgedStep[], until: number, fields: NodeFacts[]): number[] {
  return range(1, fields.length > 0 ? until : 0).filter((i) => {
    const { before, altered } = stepAt(trail, i);
    const isEdit = altered.some(
      ({ from, to }) =>
        to.id === before.focus?.node &&
        (from.field?.version !== to.field?.version || from.states.checked !== to.states.checked),
    );
    return isEdit && fields.some(({ id }) => id === before.focus?.node);
  });
}

/** The edits before step `until` in the form of this control, if it is a button. */
export const editsOfForm = (
  trail: JudgedStep[],
  until: number,
  state: State,
  control: NodeFacts | undefined,
): number[] => (control?.role === "button" ? editsOf(trail, until, fieldsOf(state, control)) : []);

/** A dialog that asks before it closes may do so only after an edit. Any one will do. */
export function editBeforeQuestion(trail: JudgedStep[], index: number): number[] {
  const { before, opened } = stepAt(trail, index);
  const dialog = opened.some(isModal) ? topModal(before) : undefined;
  if (!dialog) return [];
  const opening = openingOf(trail, index, dialog.node);
  return editsOf(trail, index, subtree(before, dialog.wrapper).filter(isField))
    .filter((edit) => edit > opening)
    .slice(-1);
}

/** Adds the edits in the forms of the buttons that are pressed, and in the dialogs that open another. */
export function withEdits(trail: JudgedStep[], needed: Set<number>, last: number): Set<number> {
  const edits = [...needed, last].flatMap((press) => {
    const step = stepAt(trail, press);
    const inForm = editsOfForm(trail, press, step.before, activationOf(step)?.control);
    return [...inForm, ...editBeforeQuestion(trail, press)];
  });
  return including(trail, edits, needed);
}

/** So many earlier actions are repeated at most, where what a step plainly needs is not enough. */
export const MOST_ACTIONS = 24;

/** The steps before `until` that did more than move focus. */
export const effectiveSteps = (trail: JudgedStep[], until: number): number[] =>
  range(1, until).filter((i) => !isTravel(stepAt(trail, i)) && !wasOnlyHeld(stepAt(trail, i)));

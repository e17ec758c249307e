/** Turns a trail into a plan: the few transactions that matter, with "get to this element" in place of the Tabs. */

import { activationOf } from "../../core/model/keys.ts";
import { isTooltip } from "../../core/model/layers.ts";
import type { Fault } from "../../core/properties/monitors.ts";
import type { Property } from "../../core/properties/property.ts";
import { isTab, keyOf, type Locator, probeOf, type WitnessAction } from "../../core/trace/action.ts";
import { topModal } from "../../core/trace/layers.ts";
import { locate, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import type { Transition } from "../../core/trace/state.ts";
import { isShown, nodeAt } from "../../core/trace/tree.ts";
import type { JudgedStep } from "../session/recorder.ts";
import { focusLocator, isWitnessAction } from "../session/witness.ts";
import { fieldsOf } from "./forms.ts";

/** Actions in a row on one element. `lap` is Tab until the ring has come round. */
export interface Transaction {
  at: Locator | null;
  actions: (WitnessAction | { lap: true })[];
}

export type Plan = Transaction[];

const stepAt = (trail: JudgedStep[], index: number): Transition => (trail[index] as JudgedStep).step;

/** It only moves focus, or is a probe, on which no later key may rest. */
const isTravel = ({ action }: Transition): boolean => isTab(action) || !isWitnessAction(action) || "probe" in action;

/** After it, the element is as it was before it was used. */
const concludes = (step: Transition): boolean =>
  isTravel(step) ||
  "back" in step.action ||
  keyOf(step.action) === "Escape" ||
  step.viewReplaced ||
  !step.closed.every(isTooltip);

function startOfTransaction(trail: JudgedStep[], index: number): number {
  const holder = stepAt(trail, index).before.focus?.node;
  const leadsOn = (step: Transition): boolean => !concludes(step) && step.before.focus?.node === holder;
  let start = index;
  while (start > 1 && !trail[start]?.startsTask && leadsOn(stepAt(trail, start - 1))) start--;
  return start;
}

/** The last step up to `index` that brought the node, looking through re-renders. Not above 0 if the load did. */
function sourceOf(trail: JudgedStep[], index: number, node: NodeId): number {
  const [loaded, now] = [stepAt(trail, 0).after, stepAt(trail, index).after];
  const wanted = nodeAt(now, node);
  // It may have been folded away and brought back since.
  if (wanted && isShown(loaded, locate(loaded, locatorOf(now, wanted))?.id)) return 0;
  let id = node;
  return trail.findLastIndex(({ step: { before, after } }, i) => {
    const facts = i <= index && !isShown(before, id) && isShown(after, id) ? nodeAt(after, id) : undefined;
    const twin = facts && locate(before, locatorOf(after, facts));
    if (twin && isShown(before, twin.id)) id = twin.id;
    return facts !== undefined && id === facts.id;
  });
}

/** The steps up to `index` without which the nodes would not be there, and what those need in turn. */
function prerequisites(
  trail: JudgedStep[],
  index: number,
  nodes: (NodeId | undefined)[],
  needed: Set<number>,
): Set<number> {
  for (const id of nodes) {
    const source = id === undefined ? -1 : sourceOf(trail, index, id);
    if (source > 0) include(trail, source, needed);
  }
  return needed;
}

const footing = ({ before }: Transition): (NodeId | undefined)[] => [
  before.focus?.node,
  ...before.layers.filter((layer) => !isTooltip(layer)).map(({ node }) => node),
];

function include(trail: JudgedStep[], index: number, needed: Set<number>): void {
  if (needed.has(index)) return;
  const start = startOfTransaction(trail, index);
  for (let i = start; i <= index; i++) needed.add(i);
  prerequisites(trail, start - 1, footing(stepAt(trail, start)), needed);
}

/** What was typed or ticked in the forms of the buttons that are pressed. */
function withEdits(trail: JudgedStep[], needed: Set<number>, last: number): Set<number> {
  const more = new Set(needed);
  for (const press of [...needed, last]) {
    const step = stepAt(trail, press);
    const button = activationOf(step)?.control;
    const fields = new Set(button?.role === "button" ? fieldsOf(step.before, button).map(({ id }) => id) : []);
    for (let i = 1; i < press && fields.size > 0; i++) {
      const { before, altered } = stepAt(trail, i);
      const isEdit = altered.some(
        ({ from, to }) =>
          to.id === before.focus?.node &&
          (from.field?.version !== to.field?.version || from.states.checked !== to.states.checked),
      );
      if (isEdit && fields.has(before.focus?.node ?? -1)) include(trail, i, more);
    }
  }
  return more;
}

/** From `literalFrom` on, Tabs are kept as they were pressed. */
function planOf(trail: JudgedStep[], indices: Iterable<number>, literalFrom = Infinity): Plan {
  const plan: Plan = [];
  let previous = -1;
  for (const index of [...indices].sort((a, b) => a - b)) {
    const step = stepAt(trail, index);
    const { action, before, after } = step;
    const isLiteral = index >= literalFrom;
    if ("focus" in action || (isTab(action) && !isLiteral)) {
      const at = focusLocator(after);
      if (at) plan.push({ at, actions: [] });
    } else if (
      isWitnessAction(action) &&
      (!("probe" in action) || (probeOf(action, "focus-pixels") ? index === trail.length - 1 : isLiteral))
    ) {
      const goesOn = previous === index - 1 && (index > literalFrom || startOfTransaction(trail, index) < index);
      if (!goesOn || plan.length === 0) plan.push({ at: "probe" in action ? null : focusLocator(before), actions: [] });
      plan.at(-1)?.actions.push(action);
    }
    previous = index;
  }
  return plan;
}

const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(to - from, 0) }, (_, i) => from + i);

/** How to bring back what the trail's last step has shown. */
export function routeOf(trail: JudgedStep[], nodes: NodeId[]): Plan {
  const last = trail.length - 1;
  const layers = stepAt(trail, last).after.layers.filter((layer) => !isTooltip(layer));
  const needed = prerequisites(trail, last, [...nodes, ...layers.map(({ node }) => node)], new Set());
  return planOf(trail, withEdits(trail, needed, Math.max(0, ...needed)));
}

/** Besides what it plainly needs, a fault may rest on the few things done just before. */
const RECENT_ACTIONS = 4;

/** Plans that may bring the fault about from a fresh load, the shortest first. */
export function plansFor(trail: JudgedStep[], fault: Fault, walk: Property["needsWalk"]): Plan[] {
  const trigger = Math.max(trail.length - 1 - fault.age, 1);
  let start = startOfTransaction(trail, trigger);
  if (walk === "last-two") start = trail.findLastIndex(({ step }, i) => i < trigger && keyOf(step.action) === "Tab");
  const ring = walk === "ring" ? stepAt(trail, trigger).after.walk.ring : undefined;
  const ending = (): Plan => {
    if (!ring) return planOf(trail, range(start, trail.length), start);
    const { after } = stepAt(trail, trigger);
    const at = ring.open || topModal(after) ? null : locatorOf(after, ring.stops[0] as NodeFacts);
    // What follows a ring depends on where the lap ended, so the follow-ups are worked out again.
    return [{ at, actions: [{ lap: true }] }];
  };
  const needed = prerequisites(trail, start - 1, [...footing(stepAt(trail, start)), fault.target.id], new Set());
  const effective = range(1, start).filter((i) => !isTravel(stepAt(trail, i)));
  const fuller = withEdits(trail, needed, trigger);
  for (const index of effective.slice(-RECENT_ACTIONS)) include(trail, index, fuller);
  const plans = [needed, fuller, effective].map((context) => [
    ...planOf(
      trail,
      [...context].filter((i) => i < start),
    ),
    ...ending(),
  ]);
  return [...new Map(plans.map((plan) => [JSON.stringify(plan), plan])).values()];
}

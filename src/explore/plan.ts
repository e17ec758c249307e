/** Turns a trail into a plan: the few transactions that matter, with "get to this element" in place of the Tabs. */

import type { Fault } from "../properties/monitors.ts";
import type { Property } from "../properties/property.ts";
import { isTooltip } from "../properties/words/layers.ts";
import type { Moment } from "../run/session/recorder.ts";
import { focusLocator, isWitnessAction } from "../run/session/witness.ts";
import { isActivation, isTab, keyOf, type Locator, probeOf, type WitnessAction } from "../trace/action.ts";
import { topModal } from "../trace/layers.ts";
import { locatorOf } from "../trace/locate.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import { isField } from "../trace/roles.ts";
import { focused, type Transition } from "../trace/state.ts";
import { isShown } from "../trace/tree.ts";

/** Actions in a row on one element. `lap` is Tab until the ring has come round. */
export interface Transaction {
  at: Locator | null;
  actions: (WitnessAction | { lap: true })[];
}

export type Plan = Transaction[];

const stepAt = (trail: Moment[], index: number): Transition => (trail[index] as Moment).step;

/** It only moves focus, or only looks. */
const isTravel = ({ action }: Transition): boolean =>
  isTab(action) || !isWitnessAction(action) || probeOf(action, "focus-pixels") !== undefined;

function startOfTransaction(trail: Moment[], index: number): number {
  const holder = stepAt(trail, index).before.focus?.node;
  let start = index;
  while (
    start > 1 &&
    !trail[start]?.startsTask &&
    !isTravel(stepAt(trail, start - 1)) &&
    stepAt(trail, start - 1).before.focus?.node === holder
  )
    start--;
  return start;
}

/** The steps up to `index` without which the nodes would not be there, and what those need in turn. */
function prerequisites(
  trail: Moment[],
  index: number,
  nodes: (NodeId | undefined)[],
  needed: Set<number>,
): Set<number> {
  for (const id of nodes) {
    const brings = ({ step }: Moment, i: number): boolean =>
      i > 0 && i <= index && isShown(step.after, id) && !isShown(step.before, id);
    const source = id === undefined ? -1 : trail.findLastIndex(brings);
    if (source > 0) include(trail, source, needed);
  }
  return needed;
}

const footing = ({ before }: Transition): (NodeId | undefined)[] => [
  before.focus?.node,
  ...before.layers.filter((layer) => !isTooltip(layer)).map(({ node }) => node),
];

function include(trail: Moment[], index: number, needed: Set<number>): void {
  if (needed.has(index)) return;
  const start = startOfTransaction(trail, index);
  for (let i = start; i <= index; i++) needed.add(i);
  prerequisites(trail, start - 1, footing(stepAt(trail, start)), needed);
}

/** What was typed or ticked in fields that were still there when a needed key was pressed. */
function withEdits(trail: Moment[], needed: Set<number>, last: number): Set<number> {
  const presses = [...needed, last].filter((i) => isActivation(stepAt(trail, i).action));
  const more = new Set(needed);
  for (let i = 1; i < last; i++) {
    const step = stepAt(trail, i);
    const field = focused(step.before);
    const isEdit = field && isField(field) && !isTravel(step) && keyOf(step.action) !== "Enter";
    if (isEdit && presses.some((press) => press > i && stepAt(trail, press).before.nodes.has(field.id)))
      include(trail, i, more);
  }
  return more;
}

/** From `literalFrom` on, Tabs are kept as they were pressed. */
function planOf(trail: Moment[], indices: Iterable<number>, literalFrom = Infinity): Plan {
  const plan: Plan = [];
  let previous = -1;
  for (const index of [...indices].sort((a, b) => a - b)) {
    const step = stepAt(trail, index);
    const { action, before, after } = step;
    const isLiteral = index >= literalFrom;
    if ("focus" in action || (isTab(action) && !isLiteral)) {
      const at = focusLocator(after);
      if (at) plan.push({ at, actions: [] });
    } else if (isWitnessAction(action) && (!probeOf(action, "focus-pixels") || index === trail.length - 1)) {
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
export function routeOf(trail: Moment[], nodes: NodeId[]): Plan {
  const last = trail.length - 1;
  const layers = stepAt(trail, last).after.layers.filter((layer) => !isTooltip(layer));
  const needed = prerequisites(trail, last, [...nodes, ...layers.map(({ node }) => node)], new Set());
  return planOf(trail, withEdits(trail, needed, Math.max(0, ...needed)));
}

/** Besides what it plainly needs, a fault may rest on the few things done just before. */
const RECENT_ACTIONS = 4;

/** Plans that may bring the fault about from a fresh load, the shortest first. */
export function plansFor(trail: Moment[], fault: Fault, walk: Property["needsWalk"]): Plan[] {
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

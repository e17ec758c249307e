/** The plans by which a replay tries to bring a fault about. */

import { statesDiffer } from "../../core/model/effect.ts";
import type { Plan } from "../../core/protocol/frontier.ts";
import { isTab, keyOf } from "../../core/trace/action.ts";
import { topModal } from "../../core/trace/layers.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { FindingLog, Suspicion } from "../session/finding-log.ts";
import type { JudgedStep } from "../session/recorder.ts";
import { planOf } from "./plan.ts";
import {
  editBeforeQuestion,
  effectiveSteps,
  footing,
  including,
  landingOf,
  MOST_ACTIONS,
  operates,
  prerequisites,
  range,
  startOfTransaction,
  stepAt,
  withEdits,
} from "./prerequisites.ts";

/** Besides what it plainly needs, a fault may rest on the few things done just before, or on many. */
const RECENT_ACTIONS = 4;
/** Or on how the Tabs before it scrolled the page. */
const MOST_TABS = 300;

interface Ending {
  /** The positions in the trail of the step that set the fault off, and of the first step that belongs with it. */
  trigger: number;
  start: number;
  /** The earlier steps that brought its elements. */
  needed: Set<number>;
}

function endingOf({ trail, fault }: Suspicion, findingLog: FindingLog): Ending {
  const trigger = Math.max(trail.length - 1 - fault.age, 1);
  const start =
    findingLog.propertyOf(fault)?.experiment?.walk === "last-two"
      ? trail.findLastIndex(({ step }, i) => i < trigger && keyOf(step.action) === "Tab")
      : startOfTransaction(trail, trigger, true);
  const first = stepAt(trail, start);
  const landing = "focus" in first.action ? landingOf(first) : undefined;
  const nodes = [...(landing ? [landing.id] : footing(first)), fault.target.id];
  return { trigger, start, needed: prerequisites(trail, start - 1, nodes, new Set()) };
}

/** The load, and the steps after it that the fault plainly needs. */
export function essentialSteps(suspicion: Suspicion, findingLog: FindingLog): JudgedStep[] {
  if (suspicion.trail.length <= 1) return suspicion.trail;
  const { start, needed } = endingOf(suspicion, findingLog);
  return suspicion.trail.filter((_, i) => i === 0 || i >= start || needed.has(i));
}

/** The last steps before `until` that changed a state of the element, which a page may have left wrong long ago. */
const stateChangesOf = (trail: JudgedStep[], until: number, { id }: NodeFacts): number[] =>
  range(1, until)
    .filter((i) => stepAt(trail, i).altered.some(({ from, to }) => to.id === id && statesDiffer(from, to)))
    .slice(-RECENT_ACTIONS);

/** Plans that may bring the fault about from a fresh load, the shortest first. */
export function plansFor(suspicion: Suspicion, findingLog: FindingLog): Plan[] {
  const { trail, fault } = suspicion;
  if (trail.length <= 1) return [[]];
  const { trigger, start, needed } = endingOf(suspicion, findingLog);
  const { after, action } = stepAt(trail, trigger);
  const ring = findingLog.propertyOf(fault)?.experiment?.walk === "ring" ? after.walk.ring : undefined;
  const planWith = (context: Iterable<number>, literalFrom = start): Plan => {
    const earlier = planOf(
      trail,
      [...context].filter((i) => i < literalFrom),
    );
    if (!ring) return [...earlier, ...planOf(trail, range(literalFrom, trail.length), literalFrom)];
    // What follows a ring depends on where the lap ended, so the follow-ups are worked out again.
    const at = ring.open || topModal(after) ? null : locatorOf(after, ring.stops[0] as NodeFacts);
    return [...earlier, { at, actions: [{ lap: true }] }];
  };
  const effective = effectiveSteps(trail, start);
  const withLast = (count: number): Set<number> =>
    including(trail, effective.slice(-count), withEdits(trail, needed, trigger));
  const lastOperation = trail.findLastIndex(({ step }, i) => i < start && operates(step));
  const walkStart = isTab(action) && !ring ? Math.max(lastOperation + 1, start - MOST_TABS, 1) : start;
  const beforeWalk = prerequisites(trail, walkStart - 1, footing(stepAt(trail, walkStart)), new Set(needed));
  const dialogEdits = [...needed, trigger].flatMap((index) => editBeforeQuestion(trail, index));
  // What was done before a condition was undone or reloaded, so the longer plans have nothing to add.
  const longer =
    after.condition || "condition" in action
      ? []
      : [
          planWith(withLast(RECENT_ACTIONS)),
          planWith(including(trail, stateChangesOf(trail, start, fault.target), needed)),
          planWith(new Set([...withLast(MOST_ACTIONS), ...beforeWalk]), walkStart),
        ];
  const plans = [
    planWith(needed),
    planWith(including(trail, dialogEdits, needed)),
    ...(walkStart < start ? [planWith(beforeWalk, walkStart)] : []),
    ...longer,
  ];
  return [...new Map(plans.map((plan) => [JSON.stringify(plan), plan])).values()];
}

/** Takes out of a confirmed fault's witness the transactions that the fault does not need. */

import type { Frontier, Plan, Transaction } from "../../core/protocol/frontier.ts";
import { NO_PAGE } from "../../core/trace/state.ts";
import type { Suspicion } from "../session/finding-log.ts";
import { SEARCH } from "../session/policy.ts";
import type { Session } from "../session/session.ts";
import { Actor, canUse } from "./actor.ts";
import { awaitArrivals } from "./arrivals.ts";
import { plansFor } from "./fault-plans.ts";
import { hasOperation } from "./plan.ts";
import { replayPlan } from "./replay-plan.ts";

/** It pauses after each load, so that its caller can see to the time. */
export type Shrinking = AsyncGenerator<void, unknown>;

/** Rehearsals cost two loads more than replays alone, which a shorter plan does not earn back. */
const WORTH_REHEARSING = 4;

/** After operating a control, the plan goes on with one that the loaded page has ready. That may do without what came before. */
export function mayBeginLater({ trail }: Suspicion, plan: Plan): boolean {
  const firstOperation = plan.findIndex(hasOperation);
  const isReady = ({ at, actions }: Transaction): boolean =>
    at !== null && !actions.some((action) => "lap" in action) && canUse(trail[0]?.step.after ?? NO_PAGE, at);
  return firstOperation >= 0 && plan.slice(firstOperation + 1).some(isReady);
}

const activityOf = ({ fault }: Suspicion): string => `Shortening the keys for ${fault.property}`;

/** Whether the plan shows a confirmed fault too, and so has become its witness. The finding stands either way. */
async function isWitness(session: Session, suspicion: Suspicion, plan: Plan, frontier?: Frontier): Promise<boolean> {
  session.recorder.activity = activityOf(suspicion);
  return (await replayPlan(session, suspicion, plan, frontier)) === "recurred";
}

/** Whether the plan shows the fault at the search's pace, with focus set by script. That proves nothing, and saves the Tabs. */
async function rehearse(session: Session, suspicion: Suspicion, plan: Plan, frontier?: Frontier): Promise<boolean> {
  const { id, property } = suspicion.fault;
  const [actor, { policy }] = [new Actor(session, frontier), session];
  const hasShown = (): boolean => session.trail.some(({ faults }) => faults.some((fault) => fault.id === id));
  session.recorder.activity = activityOf(suspicion);
  await session.load(SEARCH, { repeats: true });
  if (frontier) await awaitArrivals(session, frontier, plan[0]?.at ?? undefined);
  if ((await actor.travelFromStart(plan)) && !hasShown())
    await actor.followUps.pursue((pending) => pending.property.id === property);
  session.continueAs(policy);
  return hasShown();
}

/** Drops ever smaller runs of transactions, the earliest first, for as long as the fault shows without them. */
async function* reduce(
  suspicion: Suspicion,
  plan: Plan,
  shows: (shorter: Plan) => Promise<boolean>,
): AsyncGenerator<void, Plan> {
  let kept = plan;
  // The last run of one size may be a whole run of the next.
  const failed = new Set<string>();
  for (let size = 2 ** Math.floor(Math.log2(Math.max(plan.length / 4, 1))); size >= 1; size /= 2) {
    for (let from = 0; from < kept.length - 1 && suspicion.status === "confirmed"; ) {
      const shorter = kept.toSpliced(from, Math.min(size, kept.length - 1 - from));
      const key = JSON.stringify(shorter);
      if (!failed.has(key) && (await shows(shorter))) kept = shorter;
      else {
        failed.add(key);
        from += size;
      }
      yield;
    }
  }
  return kept;
}

/** Rehearsals find the shortest plan, and one replay proves it. A fault that rests on real Tabs or real time is replayed each time. */
export async function* shrinking(session: Session, suspicion: Suspicion, plan: Plan, frontier?: Frontier): Shrinking {
  const rehearses = (shorter: Plan): Promise<boolean> => rehearse(session, suspicion, shorter, frontier);
  const replays = (shorter: Plan): Promise<boolean> => isWitness(session, suspicion, shorter, frontier);
  if (plan.length >= WORTH_REHEARSING && (await rehearses(plan))) {
    const shortest = yield* reduce(suspicion, plan, rehearses);
    if (shortest === plan || (await replays(shortest))) return;
  }
  yield* reduce(suspicion, plan, replays);
}

/** For a fault that was confirmed by keys of someone else's choosing. */
export async function shorten(session: Session, suspicion: Suspicion): Promise<void> {
  for (const [i, plan] of plansFor(suspicion, session.findingLog).entries()) {
    if (!(await isWitness(session, suspicion, plan))) continue;
    if (i > 0) for await (const _ of shrinking(session, suspicion, plan));
    return;
  }
}

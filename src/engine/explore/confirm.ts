/** Confirm, then shrink: a suspicion stands only if it recurs from a fresh load, by real keys, in real time. */

import { type Fault, findingId, type Pending } from "../../core/properties/monitors.ts";
import { type Action, describeAction, isTab } from "../../core/trace/action.ts";
import { focused, type State } from "../../core/trace/state.ts";
import type { Suspicion } from "../session/finding-log.ts";
import type { Policy } from "../session/policy.ts";
import type { Session } from "../session/session.ts";
import { isInDoubt } from "../session/status.ts";
import { picturedStep } from "../session/witness.ts";
import { isAllowed } from "./caution.ts";
import { FollowUps } from "./follow-up.ts";
import { type Plan, plansFor } from "./plan.ts";
import { MOST_STOPS, reach } from "./reach.ts";

/** A longer history is not replayed whole: it would take the time of many other findings. */
const LONGEST_PLAN = 25;

type Result = "recurred" | "cleared" | "absent";

const cueOf = (state: State, action: Action): string => `${focused(state)?.signature} ${describeAction(action)}`;

export async function lap(session: Session): Promise<void> {
  for (let keys = 0; keys < MOST_STOPS && !session.state.walk.ring; keys++) await session.press("Tab");
}

async function perform(session: Session, plan: Plan, isDone: () => boolean): Promise<boolean> {
  // A pixel comparison changes nothing, so those of other suspicions are made on the way.
  const followUps = new FollowUps(session);
  const isSuspected = ({ property, binding }: Pending): boolean =>
    session.findingLog.get(findingId(property.id, property.target(binding).signature))?.status === "suspected";
  const between = (): Promise<boolean> =>
    followUps.pursue((pending) => followUps.onlyLooks(pending) && isSuspected(pending));
  for (const [i, { at, actions }] of plan.entries()) {
    if (at && !(await reach(session, at, { between }))) return false;
    for (const [j, action] of actions.entries()) {
      if (isDone()) return true;
      if ("lap" in action) await lap(session);
      else if (!isAllowed(action, session.state, session.context.settings)) return false;
      else await session.act(action, { patient: i === plan.length - 1 && j === actions.length - 1 && !isTab(action) });
    }
  }
  return true;
}

/** A replay takes a picture before each action that has set off a fault in doubt. */
function replayPolicy({ findingLog }: Session, suspicion: Suspicion): Policy {
  const cues = findingLog.all.flatMap((each) => {
    const step = isInDoubt(each.status) || each === suspicion ? picturedStep(each.trail, each.fault)?.step : undefined;
    return step ? [cueOf(step.before, step.action)] : [];
  });
  return {
    mode: "confirm",
    navigation: "hold",
    pictures: (action, state) => cues.includes(cueOf(state, action)),
    rewitnesses: suspicion.status === "confirmed" ? suspicion.fault.id : undefined,
  };
}

/** Any other suspicion that recurs on the way is confirmed as well. */
async function attempt(session: Session, suspicion: Suspicion, plan: Plan): Promise<Result> {
  const { id, property: owner } = suspicion.fault;
  const has = (faults: Fault[] = []): boolean => faults.some((fault) => fault.id === id);
  const result = (): Result => {
    if (session.trail.some(({ faults }) => has(faults))) return "recurred";
    return session.trail.some(({ cleared }) => has(cleared)) ? "cleared" : "absent";
  };
  const { policy } = session;
  await session.load(replayPolicy(session, suspicion));
  const isDelivered = await perform(session, plan, () => result() === "recurred");
  if (isDelivered && result() === "absent")
    await new FollowUps(session).pursue((pending) => pending.property.id === owner);
  session.continueAs(policy);
  return result();
}

function plansOf({ findingLog }: Session, { trail, fault }: Suspicion): Plan[] {
  const plans = plansFor(trail, fault, findingLog.propertyOf(fault)?.needsWalk).filter(
    (plan, i) => i === 0 || plan.length <= LONGEST_PLAN,
  );
  return fault.tier === "review" ? plans.slice(0, 2) : plans;
}

/** Resolves to the plan that confirmed it, if that has more in it than the fault plainly needs. */
export async function confirm(session: Session, suspicion: Suspicion): Promise<Plan | undefined> {
  const { findingLog, recorder } = session;
  recorder.activity = `Confirming ${suspicion.fault.property}`;
  const plans = plansOf(session, suspicion);
  for (const plan of plans) {
    const result = await attempt(session, suspicion, plan);
    if (result === "recurred") return plan === plans[0] ? undefined : plan;
    if (result === "cleared") return void findingLog.withdraw(suspicion);
  }
  findingLog.reportSeenOnce(suspicion);
  return undefined;
}

/** Whether the plan shows a confirmed fault too, and so has become its witness. The finding stands either way. */
async function isWitness(session: Session, suspicion: Suspicion, plan: Plan): Promise<boolean> {
  session.recorder.activity = `Shortening the keys for ${suspicion.fault.property}`;
  return (await attempt(session, suspicion, plan)) === "recurred";
}

/** Drops whole transactions, the earliest first, for as long as the fault recurs without them. */
export async function shrink(session: Session, suspicion: Suspicion, plan: Plan): Promise<void> {
  let kept = plan;
  for (const transaction of plan.slice(0, -1)) {
    const shorter = kept.filter((each) => each !== transaction);
    if (await isWitness(session, suspicion, shorter)) kept = shorter;
  }
}

/** For a fault that was confirmed by keys of someone else's choosing. */
export async function shorten(session: Session, suspicion: Suspicion): Promise<void> {
  for (const [i, plan] of plansOf(session, suspicion).entries()) {
    if (await isWitness(session, suspicion, plan)) return i === 0 ? undefined : shrink(session, suspicion, plan);
  }
}

/** Follows a plan by real keys, in real time, to see whether a fault shows again. */

import { isAxeRule } from "../../core/findings/gate/modes.ts";
import { type Fault, findingId, type Pending } from "../../core/properties/monitors.ts";
import type { Frontier, Plan } from "../../core/protocol/frontier.ts";
import { type Action, aimOf, describeAction, isTab, keyOf, type Locator, probeOf } from "../../core/trace/action.ts";
import { withoutNumbers } from "../../core/trace/hash.ts";
import { isInFront, topModal } from "../../core/trace/layers.ts";
import { labelOf, locate } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { focused, type State, type Transition } from "../../core/trace/state.ts";
import { allNodes, compareOrder, contains } from "../../core/trace/tree.ts";
import type { Suspicion } from "../session/finding-log.ts";
import type { Policy } from "../session/policy.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { isInDoubt } from "../session/status.ts";
import { focusLocator, picturedStep } from "../session/witness.ts";
import { awaitArrivals, awaitControl, hasYetToShow } from "./arrivals.ts";
import { isAllowed } from "./caution.ts";
import { essentialSteps } from "./fault-plans.ts";
import { FollowUps } from "./follow-up.ts";
import { operates } from "./prerequisites.ts";
import { lap, type ReachOptions, reach, tabTowards } from "./reach.ts";

export type ReplayResult = "recurred" | "cleared" | "absent";

/** An action and the control that it is taken on. */
function cueOf(state: State, action: Action): string {
  const node = focused(state);
  return `${node?.signature} ${node && withoutNumbers(labelOf(node))} ${describeAction(action)}`;
}

const operationsIn = (steps: JudgedStep[]): string[] =>
  steps.filter(({ step }) => operates(step)).map(({ step }) => cueOf(step.before, step.action));

/** The replays under way, by their trails, with the length at which each ended. */
const replayed = new WeakMap<JudgedStep[], number>();

/** Going on after keys other than Tab makes a witness longer, so it must save this many Tabs. */
const TABS_SAVED = 20;

/** The replay before has operated nothing and changed no value, and has not yet passed the plan's first element. */
export function canGoOn({ trail, state }: Session, [first]: Plan): boolean {
  const target = first?.at && locate(state, first.at);
  if (replayed.get(trail) !== trail.length || !target || !state.focus || topModal(state)) return false;
  const steps = trail.slice(1).map(({ step }) => step);
  const tabs = steps.filter(({ action }) => keyOf(action) === "Tab");
  const others = steps.filter(({ action }) => keyOf(action) !== "Tab" && !probeOf(action, "focus-pixels"));
  const leavesMark = (step: Transition): boolean =>
    operates(step) ||
    step.observation.effects.length > 0 ||
    step.altered.some(({ from, to }) => from.field?.version !== to.field?.version);
  if (others.some(leavesMark) || (others.length > 0 && tabs.length < TABS_SAVED)) return false;
  const order = compareOrder(state, state.focus.node, target.id);
  return !steps.some(({ pastEdge }) => pastEdge) && (order < 0 || (order === 0 && others.length === 0));
}

/**
 * Other faults are confirmed on the way, unless their witnesses would then operate controls that they do not need. Those
 * that have enough like them confirmed wait until the search is over.
 */
function policyFor(session: Session, sought: Suspicion): Policy {
  const { findingLog } = session;
  const isOneOfTheRest = findingLog.hasEnoughLike(sought.fault);
  const needs = new Map<Suspicion, Set<string>>();
  const wants = (other: Suspicion): boolean => {
    if (other === sought || !isInDoubt(other.status)) return other === sought;
    // A fact of the loaded page needs no keys.
    if (session.trail.length === 1) return true;
    if (!isOneOfTheRest && findingLog.hasEnoughLike(other.fault)) return false;
    const operations = operationsIn(session.trail);
    // axe-core's scans would hold up the keys, and one later replay serves all that Tabs alone bring.
    if (isAxeRule(other.fault.property) && !isAxeRule(sought.fault.property) && operations.length === 0) return false;
    const needed = needs.get(other) ?? new Set(operationsIn(essentialSteps(other, findingLog)));
    needs.set(other, needed);
    return operations.every((cue) => needed.has(cue));
  };
  const pictures = (action: Action, state: State): boolean =>
    findingLog.all.some((each) => {
      const step = each.trail.length > 1 ? picturedStep(each.trail, each.fault)?.step : undefined;
      return step && cueOf(step.before, step.action) === cueOf(state, action) && wants(each);
    });
  return { mode: "confirm", navigation: "hold", wants, pictures };
}

type Way = Pick<ReachOptions, "otherWay" | "mostKeys">;

/**
 * A box may pass focus into itself when it is entered, and keep it when Shift+Tab comes back to it. The plan's keys were
 * pressed on the box. Resolves to whether focus is still there or in it.
 */
async function backOntoBox(session: Session, at: Locator): Promise<boolean> {
  const { state } = session;
  const [box, focus] = [locate(state, at), state.focus?.node];
  if (!box?.tabbable || focus === box.id || !contains(state, box.id, focus)) return true;
  await session.press("Shift+Tab");
  return reach(session, at);
}

/** Resolves to whether each action could be taken. `firstWay` is how it gets to the first element. */
export async function followByKeys(
  session: Session,
  plan: Plan,
  isDone: () => boolean,
  frontier?: Frontier,
  firstWay: Way = {},
): Promise<boolean> {
  // A pixel comparison changes nothing, so those of other suspicions are made on the way.
  const followUps = new FollowUps(session);
  const isWanted = ({ property, binding }: Pending): boolean => {
    const suspicion = session.findingLog.get(findingId(property.id, property.target(binding).signature));
    return suspicion?.status === "suspected" && session.proofs.wantsProof(suspicion);
  };
  const between = (): Promise<boolean> =>
    followUps.pursue((pending) => followUps.onlyLooks(pending) && isWanted(pending));
  const isOnTheWay = session.policy.mode === "confirm";
  for (const [i, { at, actions }] of plan.entries()) {
    const isLap = actions.some((action) => "lap" in action);
    if (frontier && (at || isLap)) await awaitArrivals(session, frontier, isLap ? undefined : (at ?? undefined));
    if (at && !(await reach(session, at, { between, isDone, isOnTheWay, ...(i === 0 && firstWay) }))) return false;
    if (at && actions.length > 0 && !isDone() && !(await backOntoBox(session, at))) return false;
    for (const [j, action] of actions.entries()) {
      if (isDone()) return true;
      if ("lap" in action) {
        await lap(session);
        continue;
      }
      const aim = aimOf(action);
      if (aim) await awaitControl(session, aim);
      if (!isAllowed(action, session.state, session.context.settings)) return false;
      const endsTransaction = j === actions.length - 1 && !isTab(action);
      const patient = i === plan.length - 1 || ((step: Transition) => hasYetToShow(step, plan[i + 1]?.at));
      await session.act(action, endsTransaction ? { patient } : {});
    }
  }
  return true;
}

/** The plan's first element is a Tab stop of the page, and a trap or a feed kept Tab from it. */
function wasKeptFromStart({ trail, state }: Session, [first]: Plan): boolean {
  const target = first?.at && locate(state, first.at);
  if (!target?.tabbable || !isInFront(state, target.id)) return false;
  return !trail.some(({ step }) => operates(step) || step.trail.includes(target.id));
}

/** So many Tabs beyond the page's stops allow for those that come on the way. More are a long list, or an endless feed. */
const SPARE_KEYS = 100;

/** The way that a replay would take from the top of the page to the element passes a known trap. */
function meetsTrap(state: State, start: NodeFacts, traps: Locator[] = []): boolean {
  const side = tabTowards(state, start) === "Tab" ? -1 : 1;
  const isOnWay = (trap: NodeFacts | undefined): boolean =>
    trap !== undefined && Math.sign(compareOrder(state, trap.id, start.id)) === side;
  return !state.focus && traps.some((at) => isOnWay(locate(state, at)));
}

/** Begins on a fresh page. Where one way round the Tab ring is blocked or very long, it takes the other from another load. */
async function followEitherWay(
  session: Session,
  plan: Plan,
  isDone: () => boolean,
  frontier?: Frontier,
): Promise<boolean> {
  const follow = (way: Way): Promise<boolean> => followByKeys(session, plan, isDone, frontier, way);
  const start = plan[0]?.at && locate(session.state, plan[0].at);
  if (!start?.tabbable) return follow({});
  const mostKeys = allNodes(session.state).filter(({ focusable }) => focusable).length + SPARE_KEYS;
  const otherWay = meetsTrap(session.state, start, frontier?.traps);
  if (await follow({ mostKeys, otherWay })) return true;
  const isLong = session.trail.length > mostKeys;
  for (const way of [{ mostKeys, otherWay: !otherWay }, ...(isLong ? [{}] : [])]) {
    if (isDone() || !wasKeptFromStart(session, plan)) break;
    const trap = isLong ? null : focusLocator(session.state);
    if (trap && frontier) frontier.traps = [...(frontier.traps ?? []), trap];
    await session.load(session.policy);
    if (await follow(way)) return true;
  }
  return false;
}

/** It begins with a fresh load, unless it `goesOn` from the last replay. `frontier` knows of late controls and traps. */
export async function replayPlan(
  session: Session,
  suspicion: Suspicion,
  plan: Plan,
  frontier?: Frontier,
  goesOn = false,
): Promise<ReplayResult> {
  const { id, property: owner } = suspicion.fault;
  const { policy } = session;
  if (goesOn || session.trail.length === 1) session.continueAs(policyFor(session, suspicion));
  else await session.load(policyFor(session, suspicion));
  const from = session.trail.length;
  const has = (faults: Fault[] = []): boolean => faults.some((fault) => fault.id === id);
  const result = (): ReplayResult => {
    const steps = session.trail.slice(from === 1 ? 0 : from);
    if (steps.some(({ faults }) => has(faults))) return "recurred";
    return steps.some(({ cleared }) => has(cleared)) ? "cleared" : "absent";
  };
  const isDone = (): boolean => result() === "recurred";
  const isDelivered = await (goesOn ? followByKeys : followEitherWay)(session, plan, isDone, frontier);
  if (isDelivered && result() === "absent")
    await new FollowUps(session).pursue((pending) => pending.property.id === owner);
  replayed.set(session.trail, session.trail.length);
  session.continueAs(policy);
  return result();
}

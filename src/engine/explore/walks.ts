/** Trials that press Tab. */

import { stopsBetween, tabStops } from "../../core/model/focus.ts";
import { isAtRest } from "../../core/model/layers.ts";
import type { Frontier } from "../../core/protocol/frontier.ts";
import { isTab, type Locator } from "../../core/trace/action.ts";
import { eventsOf } from "../../core/trace/change.ts";
import { topModal } from "../../core/trace/layers.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import { allNodes, closest, compareOrder, contains, nodeAt } from "../../core/trace/tree.ts";
import type { Actor } from "./actor.ts";
import { lap, MOST_STOPS } from "./reach.ts";
import { type Draft, isMarked, mark, Priority } from "./trial.ts";

/** A first walk stops here, so that a long page's widgets get their turn. The whole ring comes later. */
const FIRST_STOPS = 150;
/** A view that a key brings shares most of its stops with the page. */
const FIRST_STOPS_OF_VIEW = 60;
const BACKWARD_STOPS = 16;
/** A walk is taken up again beyond this many traps. */
const TRAPS_PASSED = 4;

/** Tabs until the ring comes round, the limit is reached or the layers change. */
export async function walk(actor: Actor, limit: number, isOver = (): boolean => false): Promise<void> {
  const modal = topModal(actor.state)?.node;
  const met = new Set<NodeId | undefined>();
  for (
    let keys = 0, traps = 0;
    keys < limit && topModal(actor.state)?.node === modal && !actor.session.needsReload && !isOver();
    keys++
  ) {
    const { step } = (await actor.press("Tab")) ?? {};
    // The page lets Tab go nowhere, so no ring will come.
    if (step?.prevented && !step.before.focus && !step.after.focus && met.has(undefined)) return;
    met.add(step?.after.focus?.node);
    const ring = step?.after.walk.ring;
    if (!ring || step.before.walk.ring) continue;
    const last = ring.stops.at(-1)?.id ?? -1;
    const beyond = tabStops(actor.state).find(({ id }) => !met.has(id) && compareOrder(actor.state, last, id) < 0);
    if (ring.open || modal !== undefined || !beyond || traps++ >= TRAPS_PASSED) return;
    await actor.session.act({ focus: locatorOf(actor.state, beyond) });
  }
}

export async function walkBack(actor: Actor, limit: number): Promise<void> {
  const met = new Set<NodeId | undefined>();
  const modal = topModal(actor.state)?.node;
  for (let keys = 0, repeats = 0; keys < limit && repeats < 2 && topModal(actor.state)?.node === modal; keys++) {
    const focus = (await actor.press("Shift+Tab"))?.step.after.focus?.node;
    if (met.has(focus)) repeats++;
    met.add(focus);
  }
}

/** A ring that has come round is walked afresh only after another action. */
export async function restartWalk(actor: Actor): Promise<void> {
  if (actor.state.walk.ring) await actor.press("Shift+Tab");
}

/** Each of the first stops is left backwards once, and the end of the page is met from below. */
export async function walkToAndFro(actor: Actor): Promise<void> {
  const stops = Math.min(tabStops(actor.state).length, BACKWARD_STOPS);
  for (let i = 0; i < stops / 2; i++)
    await actor.pressWhile(() => isAtRest(actor.state), "Tab", "Tab", "Shift+Tab", "Tab");
  await walkBack(actor, stops + 2);
}

export const isWalked = (frontier: Frontier, view: string): boolean => isMarked(frontier, `ring of ${view}`);

export const markWalked = (frontier: Frontier, view: string): boolean => mark(frontier, `ring of ${view}`);

export async function walkView(actor: Actor, view: string, stops: number): Promise<void> {
  await restartWalk(actor);
  // A follow-up's key breaks a lap. Once Tab has come to the end of such a lap, a whole one is taken without them.
  const { session } = actor;
  const from = session.trail.length;
  const isBroken = (): boolean =>
    actor.state.via?.pastEdge === true &&
    session.trail.slice(from).some(({ step }) => "key" in step.action && !isTab(step.action));
  await walk(actor, stops, isBroken);
  if (isBroken() && !actor.state.walk.ring) {
    await lap(session, stops);
    await actor.followUps.pursue();
  }
  if (actor.state.walk.ring?.open) markWalked(actor.frontier, view);
}

/** `at` is one of the view's own stops, and is absent for the page as it loads. */
export function walksOfView(state: State, view: string, at: Locator | undefined): Draft[] {
  const stops = at ? FIRST_STOPS_OF_VIEW : FIRST_STOPS;
  const first: Draft = {
    key: `walk ${view}`,
    priority: Priority.now,
    activity: "Walking the Tab ring",
    script: { kind: "walk", view, stops },
    at,
  };
  const back: Draft = {
    key: "walk back",
    priority: Priority.more,
    activity: "Walking the Tab ring backwards",
    script: { kind: "walk-back" },
  };
  const whole: Draft = {
    key: `whole walk ${view}`,
    priority: at ? Priority.last : Priority.thorough,
    activity: "Walking the whole Tab ring",
    script: { kind: "walk", view, stops: MOST_STOPS * 2 },
    at,
    fresh: true,
  };
  return [first, ...(at ? [] : [back]), ...(tabStops(state).length < FIRST_STOPS_OF_VIEW / 2 ? [] : [whole])];
}

/** For stops that have come into a view that was walked already. A few old ones may lie among them. */
export function walksOfStops(state: State, stops: NodeFacts[]): Draft[] {
  const [first, last] = [stops[0], stops.at(-1)] as [NodeFacts, NodeFacts];
  const span = first === last ? 1 : stopsBetween(state, first.id, last.id) + 2;
  const keys = Math.min(span, 2 * stops.length) + 1;
  const walkOf = (count: number, priority: number): Draft => ({
    key: `walk ${count} through ${stops.map(({ signature }) => signature).join()}`,
    priority,
    activity: "Tabbing through new controls",
    script: { kind: "walk-through", stops: count },
    at: locatorOf(state, first),
  });
  const rest = keys > FIRST_STOPS_OF_VIEW ? [walkOf(keys, Priority.last)] : [];
  return [walkOf(Math.min(keys, FIRST_STOPS_OF_VIEW), Priority.control), ...rest];
}

export async function walkThrough(actor: Actor, at: Locator, stops: number): Promise<void> {
  if (!(await actor.goTo(at))) return;
  await actor.press("Shift+Tab");
  await walk(actor, stops);
}

/**
 * Tabs into what the control has just collapsed, if that still has Tab stops: it may only have been moved out of sight.
 * Resolves to whether the control's trial can go on.
 */
export async function tabIntoCollapsed(actor: Actor, step: Transition, control: NodeFacts): Promise<boolean> {
  const { state } = actor;
  const [was, now] = [nodeAt(step.before, control.id), nodeAt(state, control.id)];
  if (state.via !== step || was?.states.expanded !== "true" || now?.states.expanded !== "false") return true;
  const touched = [
    ...eventsOf(step.observation, "restyle").map(({ node }) => node),
    ...step.altered.flatMap(({ to }) => (to.unseen ? [to.id] : [])),
  ];
  const regions = (now.controls?.length ? now.controls : touched).filter((id) => !contains(state, id, control.id));
  const stops = allNodes(state).filter(
    ({ id, tabbable }) => tabbable && !closest(state, id, ({ hides }) => hides === "inert"),
  );
  const isLeft = ({ id }: NodeFacts): boolean => regions.some((region) => contains(state, region, id));
  const first = stops.findIndex(isLeft);
  const from = first > 0 ? stops[first - 1] : stops.find((stop) => !isLeft(stop));
  if (first < 0 || !from || !mark(actor.frontier, `collapsed by ${control.signature}`)) return true;
  if (await actor.goTo(locatorOf(state, from))) await actor.press(first > 0 ? "Tab" : "Shift+Tab");
  return !actor.session.needsReload && (await actor.goTo(locatorOf(state, now)));
}

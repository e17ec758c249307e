/** Tasks that press Tab. */

import { tabStops } from "../../core/model/focus.ts";
import { isAtRest } from "../../core/model/layers.ts";
import type { Locator } from "../../core/trace/action.ts";
import { topModal } from "../../core/trace/layers.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import type { State } from "../../core/trace/state.ts";
import { compareOrder } from "../../core/trace/tree.ts";
import type { Actor } from "./actor.ts";
import { MOST_STOPS } from "./reach.ts";
import { Priority, type Trial } from "./trial.ts";

/** A first walk stops here, so that a long page's widgets get their turn. The whole ring comes later. */
const FIRST_STOPS = 60;
const BACKWARD_STOPS = 16;
/** A walk is taken up again beyond this many traps. */
const TRAPS_PASSED = 4;

/** Tabs until the ring comes round, the limit is reached or the layers change. */
export async function walk(actor: Actor, limit: number): Promise<void> {
  const modal = topModal(actor.state)?.node;
  const met = new Set<NodeId | undefined>();
  for (
    let keys = 0, traps = 0;
    keys < limit && topModal(actor.state)?.node === modal && !actor.session.needsReload;
    keys++
  ) {
    const { step } = (await actor.press("Tab")) ?? {};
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
async function walkToAndFro(actor: Actor): Promise<void> {
  const stops = Math.min(tabStops(actor.state).length, BACKWARD_STOPS);
  for (let i = 0; i < stops / 2; i++)
    await actor.pressWhile(() => isAtRest(actor.state), "Tab", "Tab", "Shift+Tab", "Tab");
  await walkBack(actor, stops + 2);
}

/** For a view, known by `name`. `at` is one of its own stops, and is absent for the page as it loads. */
export function walksOfView(state: State, name: string, at: Locator | undefined): Trial[] {
  const walking = (limit: number) => async (actor: Actor) => {
    await restartWalk(actor);
    await walk(actor, limit);
    if (actor.state.walk.ring?.open) actor.ringsWalked.add(name);
  };
  const tasks: Trial[] = [
    { key: `walk ${name}`, priority: Priority.now, activity: "Walking the Tab ring", at, run: walking(FIRST_STOPS) },
  ];
  if (!at)
    tasks.push({
      key: "walk back",
      priority: Priority.more,
      activity: "Walking the Tab ring backwards",
      run: walkToAndFro,
    });
  if (tabStops(state).length < FIRST_STOPS / 2) return tasks;
  const run = async (actor: Actor): Promise<unknown> => actor.ringsWalked.has(name) || walking(MOST_STOPS * 2)(actor);
  return [
    ...tasks,
    {
      key: `whole walk ${name}`,
      priority: Priority.last,
      activity: "Walking the whole Tab ring",
      at,
      fresh: true,
      run,
    },
  ];
}

/** For stops that have come into a view that was walked already. */
export function walkThrough(state: State, stops: NodeFacts[], priority: number): Trial {
  const at = locatorOf(state, stops[0] as NodeFacts);
  return {
    key: `walk through ${stops.map(({ signature }) => signature).join()}`,
    priority,
    activity: "Tabbing through new controls",
    at,
    async run(actor) {
      if (!(await actor.goTo(at))) return;
      await actor.press("Shift+Tab");
      await walk(actor, Math.min(stops.length + 1, FIRST_STOPS));
    },
  };
}

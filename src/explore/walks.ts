/** Tasks that press Tab. */

import { tabStops } from "../properties/words/focus.ts";
import { isAtRest } from "../properties/words/layers.ts";
import type { Locator } from "../trace/action.ts";
import { topModal } from "../trace/layers.ts";
import { locatorOf } from "../trace/locate.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import type { State } from "../trace/state.ts";
import { compareOrder } from "../trace/tree.ts";
import type { Hand } from "./hand.ts";
import { MOST_STOPS } from "./reach.ts";
import { Priority, type Task } from "./task.ts";

/** A first walk stops here, so that a long page's widgets get their turn. The whole ring comes later. */
const FIRST_STOPS = 60;
const BACKWARD_STOPS = 16;
/** A walk is taken up again beyond this many traps. */
const TRAPS_PASSED = 4;

/** Tabs until the ring comes round, the limit is reached or the layers change. */
export async function walk(hand: Hand, limit: number): Promise<void> {
  const modal = topModal(hand.state)?.node;
  const met = new Set<NodeId | undefined>();
  for (let keys = 0, traps = 0; keys < limit && topModal(hand.state)?.node === modal && !hand.session.spoiled; keys++) {
    const { step } = (await hand.press("Tab")) ?? {};
    met.add(step?.after.focus?.node);
    const ring = step?.after.walk.ring;
    if (!ring || step.before.walk.ring) continue;
    const last = ring.stops.at(-1)?.id ?? -1;
    const beyond = tabStops(hand.state).find(({ id }) => !met.has(id) && compareOrder(hand.state, last, id) < 0);
    if (ring.open || modal !== undefined || !beyond || traps++ >= TRAPS_PASSED) return;
    await hand.session.act({ focus: locatorOf(hand.state, beyond) });
  }
}

export async function walkBack(hand: Hand, limit: number): Promise<void> {
  const met = new Set<NodeId | undefined>();
  const modal = topModal(hand.state)?.node;
  for (let keys = 0, repeats = 0; keys < limit && repeats < 2 && topModal(hand.state)?.node === modal; keys++) {
    const focus = (await hand.press("Shift+Tab"))?.step.after.focus?.node;
    if (met.has(focus)) repeats++;
    met.add(focus);
  }
}

/** A ring that has come round is walked afresh only after another action. */
export async function restartWalk(hand: Hand): Promise<void> {
  if (hand.state.walk.ring) await hand.press("Shift+Tab");
}

/** Each of the first stops is left backwards once, and the end of the page is met from below. */
async function walkToAndFro(hand: Hand): Promise<void> {
  const stops = Math.min(tabStops(hand.state).length, BACKWARD_STOPS);
  for (let i = 0; i < stops / 2; i++)
    await hand.pressWhile(() => isAtRest(hand.state), "Tab", "Tab", "Shift+Tab", "Tab");
  await walkBack(hand, stops + 2);
}

/** For a view, known by `name`. `at` is one of its own stops, and is absent for the page as it loads. */
export function walksOfView(state: State, name: string, at: Locator | undefined): Task[] {
  const walking = (limit: number) => async (hand: Hand) => {
    await restartWalk(hand);
    await walk(hand, limit);
    if (hand.state.walk.ring?.open) hand.ringsWalked.add(name);
  };
  const tasks: Task[] = [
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
  const run = async (hand: Hand): Promise<unknown> => hand.ringsWalked.has(name) || walking(MOST_STOPS * 2)(hand);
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
export function walkThrough(state: State, stops: NodeFacts[], priority: number): Task {
  const at = locatorOf(state, stops[0] as NodeFacts);
  return {
    key: `walk through ${stops.map(({ signature }) => signature).join()}`,
    priority,
    activity: "Tabbing through new controls",
    at,
    async run(hand) {
      if (!(await hand.goTo(at))) return;
      await hand.press("Shift+Tab");
      await walk(hand, Math.min(stops.length + 1, FIRST_STOPS));
    },
  };
}

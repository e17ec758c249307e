/** Pages through a document that may render more of itself only as it is scrolled. No Tab leads to such content. */

import { plainStops } from "../../core/model/shortcuts.ts";
import type { Locator } from "../../core/trace/action.ts";
import { eventsOf } from "../../core/trace/change.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { State } from "../../core/trace/state.ts";
import { closest } from "../../core/trace/tree.ts";
import type { Actor } from "./actor.ts";
import { type Draft, Priority } from "./trial.ts";

/** A feed has no end. */
const MOST_SCREENS = 12;

/** The key scrolls the nearest box round focus that can, and an application's main part often has a box of its own. */
export function trialsOfScrolling(state: State): Draft[] {
  if (!state.page.watchesScroll) return [];
  const stops = plainStops(state);
  const stop = stops.find(({ id }) => closest(state, id, ({ role }) => role === "main")) ?? stops[0];
  return [
    {
      key: "scrolling",
      priority: Priority.more,
      activity: "Scrolling through the page",
      at: stop && locatorOf(state, stop),
      fresh: stop ? undefined : true,
      script: { kind: "scroll" },
    },
  ];
}

export async function scrollThrough(actor: Actor, at: Locator | undefined): Promise<void> {
  // With no plain stop, focus may be in a field, whose value PageDown would change.
  if (at ? !(await actor.goTo(at)) : actor.state.focus) return;
  for (let screens = 0; screens < MOST_SCREENS && !actor.session.needsReload; screens++) {
    const step = (await actor.press("PageDown"))?.step;
    if (!step || step.prevented || eventsOf(step.observation, "scroll").length === 0) return;
  }
}

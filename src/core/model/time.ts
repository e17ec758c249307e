/** What a page does while the user does nothing. */
import { within as withinOn } from "../ltl/formula.ts";
import { isIdle } from "../trace/action.ts";
import type { NodeFacts } from "../trace/node.ts";
import type { State, Transition } from "../trace/state.ts";
import { isExposed, nodesAt } from "../trace/tree.ts";
import type { Formula } from "./vocabulary.ts";

/** The formula is true now, or in a state at most `ms` later by the page's clock. */
export const within = (ms: number, body: Formula): Formula => withinOn(ms, ({ page }: State) => page.clockMs, body);

/** No key or click began the step. */
export const isUnprompted = ({ action }: Transition): boolean => isIdle(action) || "wait" in action;

/** The new Tab stops that the page, of its own accord, has put in the place of others. One for each kind. */
export function rebuiltStops(step: Transition): NodeFacts[] {
  const { before, after, observation } = step;
  const dropsControls = observation.events.some(
    (event) => event.type === "hidden" && event.controls > 0 && (event.background || isUnprompted(step)),
  );
  if (!dropsControls) return [];
  const places = new Set(
    nodesAt(before, observation.removed).flatMap(({ tabbable, place }) => (tabbable ? place : [])),
  );
  return observation.nodes.filter(
    ({ id, tabbable, place }) => tabbable && !before.nodes.has(id) && isExposed(after, id) && places.delete(place),
  );
}

/** Like controls of which one is a Tab stop may be a list with no role that arrows move through. Only the arrows can tell. */
import { not, or, type Variable, weakUntil } from "../ltl/formula.ts";
import { type Action, isArrow, keyOf, type Locator } from "../trace/action.ts";
import { locate, locatorOf } from "../trace/locate.ts";
import type { NodeFacts } from "../trace/node.ts";
import { isControl } from "../trace/roles.ts";
import { focused, type State } from "../trace/state.ts";
import { compareOrder, contains, lineage } from "../trace/tree.ts";
import { focusMoved } from "./focus.ts";
import { type Formula, stateAtom } from "./vocabulary.ts";

export interface Roving {
  stop: Locator;
  /** What the like controls share. */
  place: string;
  /** The arrows that lead from the stop towards the control, in a row and in a column. */
  across: string;
  along: string;
}

/** The one like Tab stop of the smallest box round the control that has any. */
export function rovingOf(state: State, control: NodeFacts, stops: NodeFacts[]): Roving | undefined {
  if (!control.focusable || control.tabbable || !isControl(control)) return undefined;
  const alike = stops.filter(({ place }) => place === control.place);
  for (const box of alike.length > 0 ? lineage(state, control.parent) : []) {
    const [stop, another] = alike.filter(({ id }) => contains(state, box.id, id));
    if (another) return undefined;
    if (!stop) continue;
    const isAhead = compareOrder(state, stop.id, control.id) < 0;
    return {
      stop: locatorOf(state, stop),
      place: control.place,
      across: isAhead === Boolean(control.rtl) ? "ArrowLeft" : "ArrowRight",
      along: isAhead ? "ArrowDown" : "ArrowUp",
    };
  }
  return undefined;
}

/** Each arrow is pressed on the stop. */
export function nextArrow(state: State, roving: Roving | undefined, done: number): Action | undefined {
  if (!roving || !locate(state, roving.stop)) return undefined;
  const { stop, across, along } = roving;
  return [{ focus: stop }, { key: across }, { focus: stop }, { key: along }][done];
}

const tried = (name: string, arrow: "across" | "along") =>
  stateAtom(
    name,
    ({ via }, roving: Roving | undefined) =>
      !roving ||
      (via !== undefined && keyOf(via.action) === roving[arrow] && focused(via.before)?.place === roving.place),
  );

const [triedAcross, triedAlong] = [tried("triedAcross", "across"), tried("triedAlong", "along")];

const roved = stateAtom("roved", ({ via }, roving: Roving | undefined) => {
  if (!roving || !via || !isArrow(via.action) || !focusMoved(via)) return false;
  return [via.before, via.after].every((state) => focused(state)?.place === roving.place);
});

/** It waits for both arrows, and fails at once where there is no like Tab stop. */
export const arrowsReach = (roving: Variable<Roving | undefined>): Formula =>
  or(weakUntil(not(triedAcross(roving)), roved(roving)), weakUntil(not(triedAlong(roving)), roved(roving)));

/** Whether focus can be seen on a Tab stop. */
import { implies, next, or, type Variable } from "../ltl/formula.ts";
import type { Action } from "../trace/action.ts";
import { isInFront, topModal } from "../trace/layers.ts";
import { locatorOf } from "../trace/locate.ts";
import type { NodeFacts } from "../trace/node.ts";
import { hasInnerStops, isDialog } from "../trace/roles.ts";
import { focused, type State } from "../trace/state.ts";
import { contains } from "../trace/tree.ts";
import { isFocusGuard, tabStops } from "./focus.ts";
import { probed } from "./keys.ts";
import { type Formula, outcomeAtom, stateAtom, stepAtom } from "./vocabulary.ts";

export interface Landing {
  stop: NodeFacts;
  /** Stops with the same styling need only one comparison of pixels. */
  styling: string;
}

/** A dialog, or a plain box round all of its controls, takes focus as a container and is nothing to operate. */
function isContainer(state: State, stop: NodeFacts): boolean {
  if (!stop.tabbable || isDialog(stop) || hasInnerStops(stop) || isFocusGuard(stop)) return true;
  const isPlainBox = stop.role === "generic" || stop.role === "document";
  return isPlainBox && topModal(state) !== undefined && tabStops(state).every(({ id }) => contains(state, stop.id, id));
}

/** The focused stop, if it is in sight and so should show an indicator. */
export function stopOnShow(state: State): Landing[] {
  const [stop, focus] = [focused(state), state.focus];
  if (!stop || !focus?.visible || focus.coveredBy) return [];
  return isContainer(state, stop) || !isInFront(state, stop.id) ? [] : [{ stop, styling: focus.styling }];
}

const outlined = stateAtom("outlined", (state) => state.focus?.outlined);
const comparesPixels = stepAtom(
  "comparesPixels",
  (step, stop: NodeFacts) => probed(step, "focus-pixels", stop) || undefined,
);
const pixelsDiffer = outcomeAtom("pixelsDiffer", (step, stop: NodeFacts) =>
  probed(step, "focus-pixels", stop) ? step.observation.probe : undefined,
);

/** After this step, the stop's style or else its pixels show that it has focus. */
export const isIndicated = (stop: Variable<NodeFacts>): Formula =>
  next(or(outlined(), implies(comparesPixels(stop), next(pixelsDiffer(stop)))));

export const pixelExperiment = {
  next: ({ stop }: Landing, state: State, done: number): Action | undefined =>
    done === 0 ? { probe: { kind: "focus-pixels", target: locatorOf(state, stop) } } : undefined,
  sample: ({ styling }: Landing): string => styling,
};

export const AMID_MOTION = "Something moves beside it, with focus or without.";

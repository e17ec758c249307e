/** Builds a person's steps from what the page's frames report. Each frame reports only the inputs that it receives. */

import type { Snapshot } from "../../core/findings/evidence.ts";
import type { PersonStep } from "../../core/protocol/observer.ts";
import type { Action } from "../../core/trace/action.ts";
import { extend, type Observation, type Step } from "../../core/trace/observation.ts";

/** A step that later reports may add to. */
export interface OpenStep extends Step {
  /** The frame that had the input. */
  frame?: unknown;
  /** The page before the input. */
  picture?: Snapshot;
  /** Its effects cannot be told from those of an input in another frame, just before or after it. */
  overlaps?: boolean;
}

export interface Steps {
  open?: OpenStep;
  /** The last input was overtaken, so the state before the next one is not known. */
  lastWasOvertaken?: boolean;
}

export interface Report {
  type: "report";
  frame: unknown;
  /** How the step begins, if no step is open. */
  start: Pick<OpenStep, "action" | "picture">;
  /** What all frames saw. */
  seen: Observation;
  /** How long the reporting frame has waited. */
  waited: Pick<Observation, "wait" | "rested">;
  /** Another input came before the other frames had answered. */
  overtaken: boolean;
}

export type StepEvent = Report | { type: "load"; step: Step } | { type: "close" };

/** The action with which a report begins a new step. Changes in an idle frame belong to a step open in another. */
export function newActionOf(
  { open }: Steps,
  { action, final, cutOff }: PersonStep,
  frame: unknown,
): Action | undefined {
  const isIdleChange = action && "wait" in action && final && !cutOff;
  return isIdleChange && open && open.frame !== frame ? undefined : action;
}

/** A report from the frame that had the input, which alone knows how long the page has had to answer. */
function withOwnReport({ open, lastWasOvertaken }: Steps, { frame, start, seen, waited, overtaken }: Report): Steps {
  const overlaps = overtaken || (open ? open.overlaps : lastWasOvertaken);
  const hasRested = overlaps && !overtaken && waited.wait !== "interrupted";
  const observation: Observation = {
    ...seen,
    wait: overlaps ? "interrupted" : waited.wait,
    rested: hasRested ? true : waited.rested,
  };
  const isNewInput = !open && !("wait" in start.action);
  return {
    open: {
      frame,
      ...(open ?? start),
      overlaps,
      observation: open ? extend(open.observation, observation) : observation,
    },
    lastWasOvertaken: overtaken || (lastWasOvertaken && !isNewInput),
  };
}

function withOtherReport(open: OpenStep, { seen, overtaken }: Report): OpenStep {
  const { focus, wait, rested } = open.observation;
  // After a later input, the focus that the frames show is that input's.
  const keepsFocus = overtaken && !seen.removed.includes(focus?.node ?? -1);
  const observation = { ...seen, wait, rested, focus: keepsFocus ? focus : seen.focus };
  return { ...open, observation: extend(open.observation, observation) };
}

export function reduce(steps: Steps, event: StepEvent): Steps {
  if (event.type === "load") return { ...steps, open: event.step };
  if (event.type === "close") return { ...steps, open: undefined };
  const { open } = steps;
  return open && open.frame !== event.frame
    ? { ...steps, open: withOtherReport(open, event) }
    : withOwnReport(steps, event);
}

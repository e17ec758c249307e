/** How far a search has got, counted in controls. */

import { type Coverage, NOT_REACHED_AGAIN } from "../../core/findings/result.ts";
import {
  type Control,
  type Frontier,
  identityOf,
  originOf,
  SHORTCUTS,
  type Trial,
} from "../../core/protocol/frontier.ts";
import type { Progress } from "../../core/protocol/task.ts";

const LISTED_SKIPS = 200;

/** A spare trial waits in the queue until its group turns out to differ. */
export const isDue = ({ groups, shortcuts }: Frontier, { spareOf }: Trial): boolean =>
  spareOf === undefined || (spareOf === SHORTCUTS ? shortcuts !== undefined : groups[spareOf]?.differs === true);

export function coverageOf(frontier: Frontier): Coverage {
  const controls = Object.values(frontier.controls);
  const count = (wanted: Control["fate"]): number => controls.filter(({ fate }) => fate === wanted).length;
  const skipped = controls.flatMap(({ role, name, fate }) =>
    fate === "exercised" || fate === "sampled"
      ? []
      : [{ role, name, reason: fate === "queued" ? "the run ended first" : fate.reason }],
  );
  // These make the run incomplete, so the list keeps them when it is cut.
  const isLost = ({ reason }: { reason: string }): number => Number(reason === NOT_REACHED_AGAIN);
  if (skipped.length > LISTED_SKIPS) skipped.sort((a, b) => isLost(b) - isLost(a));
  return {
    seen: controls.length,
    exercised: count("exercised"),
    sampled: count("sampled"),
    skipped: skipped.slice(0, LISTED_SKIPS),
    behindModal: frontier.page === "covered" || undefined,
  };
}

/** A control is done when no trial is left that begins with it or is about it. */
export function progressOf(frontier: Frontier): Progress["controls"] {
  const due = frontier.queue.filter((trial) => isDue(frontier, trial));
  const left = new Set(due.map((trial) => (trial.at ? identityOf(trial.at) : originOf(trial))));
  const known = Object.keys(frontier.controls);
  return { done: known.filter((identity) => !left.has(identity)).length, known: known.length };
}

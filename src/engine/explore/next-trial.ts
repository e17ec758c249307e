/** Which trial comes next, and how near the page as it is stands to a trial. */

import { isAtRest } from "../../core/model/layers.ts";
import type { Trial } from "../../core/protocol/frontier.ts";
import { isInPage, locate } from "../../core/trace/locate.ts";
import type { State } from "../../core/trace/state.ts";
import { isDisabled } from "../../core/trace/tree.ts";
import type { Session } from "../session/session.ts";
import { canUse } from "./actor.ts";
import { layerKey, layerToExplore } from "./layer-tasks.ts";

/** Its keys can be pressed at once. */
export function isReady(state: State, { at, layer, route, script, showsOnFocus }: Trial): boolean {
  const top = layerToExplore(state);
  // A layer's trials begin with focus where opening it put it.
  if (layer)
    return (
      top !== undefined &&
      layerKey(top) === layer &&
      (state.via?.opened.some((each) => layerKey(each) === layer) ?? false)
    );
  const target = at && locate(state, at);
  // Its route may be what enables it.
  if (target && script.kind !== "lead" && isDisabled(state, target.id)) return false;
  if (at) return canUse(state, at, showsOnFocus);
  return route.length === 0 && isAtRest(state) && (state.via?.observation.keyframe ?? false);
}

/** Its route has just been followed. The layer that this opened is the trial's, even if it looks different this time. */
export function isAtEndOfRoute(state: State, trial: Trial): boolean {
  const top = layerToExplore(state);
  const hasOpened = top !== undefined && (state.via?.opened.includes(top) ?? false);
  return trial.layer ? hasOpened : isReady(state, trial);
}

/** Its route can be taken up from here. */
export const canBegin = (state: State, trial: Trial): boolean =>
  isReady(state, trial) || trial.route.some(({ at }) => at && canUse(state, at));

/** It seems that closing the open layers is enough to begin it. */
export function isAtHand({ state, needsReload }: Session, { fresh, isDetour, script, at, route }: Trial): boolean {
  if (needsReload || fresh || isDetour || script.kind === "axe") return false;
  const starts = [...route.map((transaction) => transaction.at), at];
  return starts.some((start) => start && isInPage(state, start));
}

/** The most promising trial. One that needs a load gives way to the others of its round that need none. */
export function nextTrial(session: Session, trials: Trial[]): Trial | undefined {
  const { state, needsReload } = session;
  const sorted = trials.toSorted((a, b) => a.priority - b.priority);
  const [best] = sorted;
  if (!best || needsReload) return best;
  const round = sorted.filter(({ priority }) => Math.floor(priority) === Math.floor(best.priority));
  const isNear = (trial: Trial): boolean => isAtHand(session, trial) || (!trial.fresh && isReady(state, trial));
  const { priority } = round.find(isNear) ?? best;
  const near = round.filter((trial) => trial.priority === priority && isNear(trial));
  return near.find((trial) => isReady(state, trial)) ?? near.find((trial) => canBegin(state, trial)) ?? near[0] ?? best;
}

/** Animations that a page may use as timers, as a toast does that goes when its bar has run out. */

import { LONGEST_TIMER_MS } from "../../core/trace/action.ts";
import { TRANSITION_MS } from "./settle.ts";

const endOf = ({ effect }: Animation): number => Number(effect?.getComputedTiming().endTime);

export function isCountdown(animation: Animation): boolean {
  const { playState, timeline, playbackRate } = animation;
  const isTimed = playState === "running" && timeline === document.timeline && playbackRate === 1;
  return isTimed && endOf(animation) > TRANSITION_MS && endOf(animation) <= LONGEST_TIMER_MS;
}

const timeLeft = (animation: Animation): number => endOf(animation) - Number(animation.currentTime);

/** Milliseconds until the first of them ends. Infinite if there is none. */
export const nextCountdownIn = (animations: Animation[]): number =>
  animations.filter(isCountdown).reduce((least, each) => Math.min(least, timeLeft(each)), Infinity);

export function advanceCountdowns(animations: Animation[], ms: number): void {
  for (const animation of animations.filter(isCountdown)) {
    if (timeLeft(animation) <= ms) animation.finish();
    else animation.currentTime = Number(animation.currentTime) + ms;
  }
}

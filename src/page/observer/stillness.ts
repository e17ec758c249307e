/** Stops what moves by itself while two pictures are compared, since it would differ between them. */

import type { Rect } from "../../core/trace/node.ts";
import { areaOf, overlap, rectOf } from "./geometry.ts";
import type { Activity } from "./settle.ts";

export class Stillness {
  /** With their own rates. Pausing one would take it out of the control of `animation-play-state` for good. */
  readonly #stopped = new Map<Animation, number>();

  constructor(signal: AbortSignal) {
    signal.addEventListener("abort", () => this.release());
  }

  /** Returns whether anything in the area was moving. What began with the last action may be a focus indicator. */
  holdIn(area: Rect, activity: Activity): boolean {
    for (const animation of activity.animations()) {
      const { effect, playState, currentTime, playbackRate } = animation;
      const target = effect instanceof KeyframeEffect && effect.getTiming().iterations === Infinity && effect.target;
      const isOlder = playState === "running" && playbackRate !== 0 && Number(currentTime) > activity.sinceAction();
      if (!target || !isOlder || areaOf(overlap(rectOf(target), area)) === 0) continue;
      this.#stopped.set(animation, playbackRate);
      animation.playbackRate = 0;
    }
    return this.#stopped.size > 0;
  }

  release(): void {
    for (const [animation, rate] of this.#stopped) animation.playbackRate = rate;
    this.#stopped.clear();
  }
}

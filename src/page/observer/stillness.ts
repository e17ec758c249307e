/** Stops or blanks what moves by itself while two pictures are compared, since it would differ between them. */

import type { Rect } from "../../core/trace/node.ts";
import { ask } from "../hook/channel.ts";
import { flatContains } from "./flat-tree.ts";
import { gapBetween, rectOf } from "./geometry.ts";
import { labelsOf } from "./labels.ts";
import type { Observer } from "./observer.ts";

/** What is this near a control, such as a ring or a bar, may show its focus. */
const INDICATOR_GAP_PX = 6;

/** Moving things that cannot be stopped. Those that touch the control are left out, since its indicator may be in or on them. */
function moversBeside(control: Element, observer: Observer): Element[] {
  const isApart = (mover: Element): boolean =>
    [control, ...labelsOf(control)].every(
      (part) => !flatContains(mover, part) && gapBetween(rectOf(mover), rectOf(part)) > INDICATOR_GAP_PX,
    );
  const canvases = ask("work")?.frames ? observer.queryAll("canvas") : [];
  const pictures = observer
    .queryAll<HTMLImageElement>("img")
    .filter(({ currentSrc }) => /\.gif\b|^data:image\/gif/i.test(currentSrc));
  const videos = observer.queryAll<HTMLVideoElement>("video").filter(({ paused }) => !paused);
  return [...observer.mutations.selfUpdating, ...canvases, ...pictures, ...videos].filter(isApart);
}

export class Stillness {
  /** With their own rates. Pausing one would take it out of the control of `animation-play-state` for good. */
  readonly #stopped = new Map<Animation, number>();
  /** An animation blanks an element with no mutation, and leaves its box where it is. */
  readonly #blanking: Animation[] = [];

  constructor(signal: AbortSignal) {
    signal.addEventListener("abort", () => this.release());
  }

  /** Returns whether anything in the area was moving. What began with the last action may be the control's focus indicator. */
  holdRound(control: Element, area: Rect, observer: Observer): boolean {
    const { activity } = observer;
    // A box with no size yet may grow.
    const isInArea = (element: Element): boolean =>
      element.checkVisibility() && gapBetween(rectOf(element), area) === 0;
    for (const animation of activity.animations()) {
      const { effect, playState, currentTime, playbackRate } = animation;
      const target = effect instanceof KeyframeEffect && effect.getTiming().iterations === Infinity && effect.target;
      const isOlder = playState === "running" && playbackRate !== 0 && Number(currentTime) > activity.sinceAction();
      if (!target || !isOlder || !isInArea(target)) continue;
      this.#stopped.set(animation, playbackRate);
      animation.playbackRate = 0;
    }
    for (const mover of moversBeside(control, observer).filter(isInArea))
      this.#blanking.push(mover.animate({ filter: "opacity(0)" }, { fill: "forwards" }));
    return this.#stopped.size + this.#blanking.length > 0;
  }

  release(): void {
    for (const [animation, rate] of this.#stopped) animation.playbackRate = rate;
    this.#stopped.clear();
    for (const animation of this.#blanking.splice(0)) animation.cancel();
  }
}

/** Lets time pass with no input. The hook's clock skips the gaps between the page's timers. */

import { ask } from "../hook/channel.ts";
import { advanceCountdowns, nextCountdownIn } from "./countdowns.ts";
import { deepActiveElement } from "./flat-tree.ts";
import type { Observer } from "./observer.ts";
import { settle } from "./settle.ts";

/** The timers that are run may take this long in all. */
const REAL_MS = { hurried: 2_500, careful: 6_000 };

/**
 * Runs the timers and ends the countdowns that are due within `ms` in their order, each as an action of its own, and
 * waits for what each sets off. It ends early once focus has moved. Resolves to whether a message
 * could still change the page.
 */
export async function idle(observer: Observer, ms: number, hurry: boolean): Promise<boolean> {
  const { activity, journal } = observer;
  const [focus, until] = [deepActiveElement(), observer.clockMs + ms];
  const deadline = performance.now() + (hurry ? REAL_MS.hurried : REAL_MS.careful);
  journal.begin();
  ask("begin");
  while (deepActiveElement() === focus && performance.now() < deadline) {
    const [timerIn, left] = [ask("work")?.slowTimerIn ?? Infinity, until - observer.clockMs];
    const dueIn = Math.min(timerIn, nextCountdownIn(activity.animations()));
    const gap = Math.max(Math.min(dueIn, left), 0);
    observer.skippedMs += gap;
    ask(gap);
    advanceCountdowns(activity.animations(), gap);
    if (dueIn > left) break;
    const seen = activity.mutations();
    journal.begin();
    ask(dueIn === timerIn ? "skip" : "begin");
    await settle({ reach: "near", hurry }, activity, seen);
  }
  return ask("work")?.connected === true;
}

/** The two waits. Both end on evidence where there is any. */
import { ask, type Work } from "./hook/channel.ts";
import type { Reach } from "./limits.ts";

export interface Pace {
  reach: Reach;
  /** Finish short animations and run short timers at once. A suspicion is always confirmed without this. */
  hurry: boolean;
}

export interface Activity {
  /** Goes up whenever the page changes for a reason that is not background. */
  mutations(): number;
  events(): number;
  animations(): Animation[];
  sinceAction(): number;
}

/** Timers due within `timers` of the action are part of it. `cap` ends the wait on a page that never rests. */
const LIMITS: Readonly<Record<Reach, { timers: number; cap: number }>> = {
  step: { timers: 60, cap: 250 },
  near: { timers: 350, cap: 800 },
  page: { timers: 1_000, cap: 1_500 },
};

/** A longer animation is a countdown or a decoration, not a transition. */
const TRANSITION_MS = 1_000;
/** Hidden frames get no animation frames. */
const FRAME_TIMEOUT_MS = 100;
const POLL_MS = 8;
/** Observers, idle callbacks and message channels are not followed, and have all run by then. */
const IDLE_AFTER_MS = { hurried: 100, careful: 400 };

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });

const nextFrame = (): Promise<void> =>
  new Promise<void>((resolve) => {
    requestAnimationFrame(() => resolve());
    setTimeout(resolve, FRAME_TIMEOUT_MS);
  }).then(nextTask);

function transitions(activity: Activity): Animation[] {
  return activity.animations().filter(({ effect, playState, timeline, playbackRate }) => {
    const isTimed = playState === "running" && timeline === document.timeline && playbackRate !== 0;
    return isTimed && Number(effect?.getComputedTiming().endTime) <= TRANSITION_MS;
  });
}

/** `since` is the count of mutations at the last observation. Resolves to whether the page came to rest. */
export async function settle(
  { reach, hurry }: Pace,
  activity: Activity,
  since: number,
  timers = LIMITS[reach].timers,
): Promise<boolean> {
  const deadline = performance.now() + LIMITS[reach].cap;
  // Focus fix-up, `toggle` and `close` events and observers all come with the next frame.
  let seen = reach === "step" ? since : -1;
  while (performance.now() < deadline) {
    const work = ask("work");
    const mutated = activity.mutations() !== seen;
    seen = activity.mutations();
    if (work?.ownFrames || (mutated && reach !== "step")) await nextFrame();
    else if (mutated) await nextTask();
    else if (work?.ownRequests && reach !== "step") await sleep(POLL_MS);
    else {
      const running = reach === "step" && (seen === since || !hurry) ? [] : transitions(activity);
      const timerIsDue = work?.ownTimer !== undefined && work.ownTimer.afterAction <= timers;
      if (running.length === 0 && !timerIsDue) return true;
      if (!hurry) await sleep(POLL_MS);
      else if (running.length > 0) {
        for (const animation of running) animation.finish();
        if (reach === "step") continue;
        await nextFrame();
      } else {
        ask("hurry");
        await nextTask();
      }
    }
  }
  return false;
}

function isIdle(work: Work | undefined, hurry: boolean, remainingMs: number): boolean {
  if (!work || work.untracked || (work.late && !hurry) || work.ownRequests > 0 || work.ownFrames > 0) return false;
  return hurry || (!work.busy && (work.anyTimerIn ?? Infinity) > remainingMs);
}

/** Waits until something happens, and resolves to true once nothing more can before `untilMs` after the action. */
export async function linger(hurry: boolean, untilMs: number, activity: Activity): Promise<boolean> {
  const [mutations, events] = [activity.mutations(), activity.events()];
  const floor = hurry ? IDLE_AFTER_MS.hurried : IDLE_AFTER_MS.careful;
  for (;;) {
    const remaining = untilMs - activity.sinceAction();
    const work = ask("work");
    if (remaining <= 0) return true;
    if (activity.mutations() !== mutations || activity.events() !== events) {
      await settle({ reach: "near", hurry }, activity, mutations);
      return false;
    }
    const running = transitions(activity);
    if (hurry) for (const animation of running) animation.finish();
    if (hurry && work?.ownTimer && work.ownTimer.afterAction <= untilMs) ask("hurry");
    else if (running.length === 0 && activity.sinceAction() >= floor && isIdle(work, hurry, remaining)) return true;
    await sleep(POLL_MS * 2);
  }
}

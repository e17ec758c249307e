/** The quick settle and the patient wait. Both end as soon as the hook shows that nothing more is due. */

import type { Pace, Patience } from "../../core/protocol/observer.ts";
import type { Extent } from "../../core/protocol/observer-limits.ts";
import { ask, isBusy, type Work } from "../hook/channel.ts";
import { rectOf } from "./geometry.ts";

export interface Activity {
  /** Goes up whenever the page changes for a reason that is not background. */
  mutations(): number;
  events(): number;
  animations(): Animation[];
  movesControls(): boolean;
  sinceAction(): number;
}

/** Timers due within `timers` of the action are part of it. `cap` ends the wait on a page that never rests. */
const LIMITS: Readonly<Record<Extent, { timers: number; cap: number }>> = {
  step: { timers: 60, cap: 250 },
  near: { timers: 350, cap: 800 },
  page: { timers: 1_000, cap: 1_500 },
};

/** A longer animation is a countdown or a decoration, not a transition. */
export const TRANSITION_MS = 1_000;
/** Hidden frames get no animation frames. */
const FRAME_TIMEOUT_MS = 100;
/** A script that asks for frame after frame and changes nothing is polling, as for an element's size. */
export const QUIET_FRAMES = 4;
/** The first frame of a smooth scroll may move nothing. */
const STILL_FRAMES = 2;
const POLL_MS = 8;
/** Observers and idle callbacks are not followed. They have all run once the page has been still this long, and idle. */
const STILL_MS = { hurried: 30, careful: 150 };
/** A search gives a socket, a worker or a database this long to answer. What it suspects is confirmed with the full wait. */
const HURRIED_ANSWER_MS = 600;
/** A page that animates on a busy machine may never be idle. */
const IDLE_TIMEOUT_MS = 250;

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

export const nextFrame = (): Promise<void> =>
  new Promise<void>((resolve) => {
    requestAnimationFrame(() => resolve());
    setTimeout(resolve, FRAME_TIMEOUT_MS);
  }).then(nextTask);

/** The page's own tasks, and the idle callbacks that it asked for earlier, come first. */
const nextIdle = (): Promise<unknown> =>
  new Promise((resolve) => {
    requestIdleCallback(resolve, { timeout: IDLE_TIMEOUT_MS });
    // After a key, Chromium may begin no idle period until it has drawn another frame.
    requestAnimationFrame(() => undefined);
  });

/** Waits until the measure has stayed the same for so many frames. */
async function untilSteady(measure: () => unknown, frames: number): Promise<void> {
  const deadline = performance.now() + TRANSITION_MS;
  for (let steadyFrames = 0; steadyFrames < frames && performance.now() < deadline; ) {
    const before = measure();
    await nextFrame();
    steadyFrames = measure() === before ? steadyFrames + 1 : 0;
  }
}

/** A key may have set the page scrolling. A click or a picture would then take whatever slid into the element's place. */
export const standStill = (element: Element): Promise<void> =>
  untilSteady(() => {
    const { x, y } = rectOf(element);
    return `${x} ${y}`;
  }, STILL_FRAMES);

/** The browser scrolls smoothly for a key, and the page may render more at any point on the way. Its events lag by a frame. */
export const finishScrolling = (activity: Activity): Promise<void> => untilSteady(activity.events, STILL_FRAMES + 1);

function transitions(activity: Activity): Animation[] {
  return activity.animations().filter(({ effect, playState, timeline, playbackRate }) => {
    const isTimed = playState === "running" && timeline === document.timeline && playbackRate !== 0;
    return isTimed && Number(effect?.getComputedTiming().endTime) <= TRANSITION_MS;
  });
}

/** Skips to the end of the running transitions. Returns whether there were any. */
export function finishTransitions(activity: Activity): boolean {
  const running = transitions(activity);
  for (const animation of running) animation.finish();
  return running.length > 0;
}

interface Overrides {
  timers?: number;
  cap?: number;
  ignoresRequests?: boolean;
}

/** `since` is the count of mutations at the last observation. Resolves to whether the page came to rest. */
export async function settle(
  { reach, hurry }: Pace,
  activity: Activity,
  since: number,
  { timers = LIMITS[reach].timers, cap = LIMITS[reach].cap, ignoresRequests }: Overrides = {},
): Promise<boolean> {
  const start = performance.now();
  let isFading = false;
  let quietFrames = 0;
  // Focus fix-up, `toggle` and `close` events and observers all come with the next frame.
  let seen = reach === "step" ? since : -1;
  while (performance.now() < start + (isFading ? LIMITS.near.cap : cap)) {
    const work = ask("work");
    const mutated = activity.mutations() !== seen;
    seen = activity.mutations();
    // Keys that come faster than a person's would land in a popup that a script is still fading out.
    isFading ||= reach === "step" && mutated && isBusy(work) && activity.movesControls();
    if (mutated) quietFrames = 0;
    const awaitsFrame = work?.ownFrames && (!hurry || quietFrames++ < QUIET_FRAMES);
    if (awaitsFrame || (mutated && (reach !== "step" || isFading))) await nextFrame();
    else if (mutated || work?.ownMessage) await nextTask();
    else if (work?.ownRequests && reach !== "step" && !ignoresRequests) await sleep(POLL_MS);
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

function hasNothingDue(
  work: Work | undefined,
  { hurry, untilMs, longPolls }: Patience,
  sinceActionMs: number,
): boolean {
  if (!work || work.ownRequests > 0 || work.ownFrames > 0 || work.ownMessage) return false;
  if (hurry) return !work.untracked || sinceActionMs >= HURRIED_ANSWER_MS;
  const awaitsAnswer = work.requests > (work.hasRequested ? 0 : longPolls);
  const mayChange = work.untracked || work.late || work.frames > 0 || awaitsAnswer;
  return !mayChange && (work.relevantTimerIn ?? Infinity) > untilMs - sinceActionMs;
}

/** Waits until something happens, and resolves to true once nothing more can before `untilMs` after the action. */
export async function linger(patience: Patience, activity: Activity): Promise<boolean> {
  const { hurry, untilMs } = patience;
  const [mutations, events] = [activity.mutations(), activity.events()];
  const stillUntil = performance.now() + (hurry ? STILL_MS.hurried : STILL_MS.careful);
  for (let wasIdle = false; ; ) {
    const sinceAction = activity.sinceAction();
    const work = ask("work");
    if (sinceAction >= untilMs) return true;
    if (activity.mutations() !== mutations || activity.events() !== events) {
      await settle({ reach: "near", hurry }, activity, mutations);
      return false;
    }
    const isAnimating = hurry ? finishTransitions(activity) : transitions(activity).length > 0;
    if (hurry && work?.ownTimer && work.ownTimer.afterAction <= untilMs) ask("hurry");
    else if (!isAnimating && performance.now() >= stillUntil && hasNothingDue(work, patience, sinceAction)) {
      if (wasIdle) return true;
      await nextIdle();
      wasIdle = true;
      continue;
    }
    await sleep(POLL_MS);
  }
}

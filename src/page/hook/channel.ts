import type { LoadFailure } from "../../core/protocol/load.ts";

/**
 * The observer's isolated world cannot see the page's timers, requests and listeners, so a hook in the main world
 * reports them by synchronous DOM events. A page can forge these, and gains only a longer or shorter wait, or roles
 * and states that it could have written in its markup.
 */
export const ASK = "tabwitness:ask";
export const ANSWER = "tabwitness:answer";
/** Dispatched on the element, with the text as its detail. */
export const NOTIFIED = "tabwitness:notified";
/** Dispatched in answer to `listeners` on each element, or the document, that has gained one. The detail is its `Gesture`. */
export const LISTENS = "tabwitness:listens";
export type Gesture = "click" | "hover";
/** A listener on the window has just kept the browser's current event from all that come after it. */
export const STOPPED = "tabwitness:stopped";
/**
 * Dispatched on a custom element, and answered there with what its `ElementInternals` state, as JSON. If the detail
 * names a relation, there is one answer for each element of it, as `relatedTarget`: no other object crosses worlds.
 */
export const INTERNALS_ASK = "tabwitness:internals-ask";
export const INTERNALS_ANSWER = "tabwitness:internals-answer";
/** Dispatched on a custom element whose internals have changed, which makes no mutation. */
export const INTERNALS_SET = "tabwitness:internals-set";

/**
 * `begin`: an action that is no key or click starts now. `hurry`: run the action's next timer at once.
 * `skip`: run the timer that `slowTimerIn` tells of at once, as a new action.
 * `adopt`: the loop of frames that has just run has begun an animation, which may be the action's.
 * `release`: it has drawn no more, so that was no animation.
 * `listeners`: name the elements that have gained a pointer listener. `failures`: add what failed at start-up.
 * A number: move the timers' clock on by so many milliseconds.
 */
export type Question = "work" | "begin" | "adopt" | "release" | "hurry" | "skip" | "listeners" | "failures" | number;

/** What the page has scheduled. "Own" work descends from the latest action. */
export interface Work {
  /** Frames that are asked for, and intervals that draw an animation. */
  ownFrames: number;
  ownRequests: number;
  /** A message that the page has sent itself is on its way. */
  ownMessage: boolean;
  /** How many requests the document has had answered. */
  answered: number;
  /** The next own timer: its delay, and how long after the action it is due. */
  ownTimer?: { delay: number; afterAction: number };
  /** Milliseconds until any timer is due. */
  anyTimerIn?: number;
  /** The same, for a timer that may yet show an effect of the action. */
  relevantTimerIn?: number;
  /**
   * The same, for a timer that a settle does not wait for: a slow one of at most `LONGEST_TIMER_MS`, or an interval that
   * the last key or click began.
   */
  slowTimerIn?: number;
  /** A slow timer repeats, or descends from no action. */
  hasTimers: boolean;
  /** The action has set an interval, which still runs. */
  beganInterval: boolean;
  /** Animation frames and requests of any age. */
  frames: number;
  requests: number;
  /** The action has made a request, so its effect may also come as the answer to an older one. */
  hasRequested: boolean;
  /** The action used a channel whose answer cannot be awaited. */
  untracked: boolean;
  /** The hook came after the page's scripts, which may have kept built-ins that it does not follow. */
  late: boolean;
  /** The page has a worker, a socket or a stream, so it can change with no timer. */
  connected: boolean;
  /** How many messages its workers and sockets have brought. */
  messages: number;
  /** What ran last was a timer or frame that is older than the action. */
  inBackground: boolean;
  /** The time stamp of the action's key, if the page cancelled it. */
  cancelledKey?: number;
  /** A script listens for scrolling, or for an element to come into view. */
  watchesScroll?: true;
  /** A script's call of `focus` or `blur` is running. */
  movingFocus?: boolean;
  /** The loop is the action's from now on. Only in answer to `adopt`. */
  adopted?: boolean;
  /** What failed before the first key. Only in answer to `failures`. */
  failures?: LoadFailure[];
}

export const isBusy = (work: Work | undefined): boolean => work !== undefined && work.frames + work.requests > 0;

/** Nothing when there is no hook in this document. */
export function ask(question: Question): Work | undefined {
  let work: Work | undefined;
  const hear = (event: Event): void => {
    work = JSON.parse((event as CustomEvent<string>).detail);
  };
  window.addEventListener(ANSWER, hear);
  window.dispatchEvent(new CustomEvent(ASK, { detail: question }));
  window.removeEventListener(ANSWER, hear);
  return work;
}

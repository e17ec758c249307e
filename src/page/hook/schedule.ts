/** Follows what the page schedules, and whether it descends from the latest action. Runs in the main world. */
import { LONGEST_TIMER_MS } from "../../core/trace/action.ts";
import type { Work } from "./channel.ts";
import { intercept, notice, prototypeOf } from "./intercept.ts";
import { followMessages } from "./messages.ts";

interface Timer {
  action: number;
  /** The action that set it. After an interval's first tick, `action` is no longer that one. */
  setBy: number;
  delay: number;
  repeats: boolean;
  setAt: number;
  /** A key other than Tab, or a click, has set it. */
  isOfOperation: boolean;
  /** It was set as a message came or went, so it may be the time limit for the next one. */
  awaitsMessage?: boolean;
  /** On a clock that includes the time skipped by hurrying. */
  due: number;
  run(): void;
}

interface Frame {
  action: number;
  /** How many frames, each asked for by the one before, have led to it. */
  depth: number;
  /** Its loop is older than the action, which has taken it over. */
  isAdopted?: boolean;
}

/** Promise reactions and scheduler tasks that follow a callback this closely are taken to be its own. */
const CONTINUATION_MS = 3;
/** A framework may render this long after a timer changed its state. */
const RENDER_LAG_MS = 100;
/** After the action's own work has been quiet this long, such a render is more likely the timer's. */
const OWN_QUIET_MS = 50;
/** A chain of frames longer than this is a loop. If it animates, its mutations still hold the settle. */
const FRAME_CHAIN = 4;
/** An animation that a key or a click has handed to an older loop of frames begins this soon. */
const HANDOVER_MS = 150;
/** A shorter timer runs often enough by itself. */
const SLOW_TIMER_MS = 500;
/** An interval that a key or a click has just begun may count down in steps this small. */
const QUICKEST_COUNT_MS = 50;
/** A quicker one draws an animation, as older libraries do in place of asking for frames. After this long it is a loop. */
const LONGEST_ANIMATION_MS = 1_500;
/** A count's ticks are run this much time at once, since a settle after each would use up a wait. */
const TICKS_AT_ONCE_MS = 1_000;
/** An older timer that is this quick may be a poll or a throttle, which passes on what the action changed. */
const LONGEST_POLL_MS = 1_000;
/** A timer and a request or message that are this close are taken to be of one task. */
const SAME_TASK_MS = 10;
/** A timer this long that is cleared and set again counts how long the user has been away. */
const SHORTEST_AWAY_MS = 10_000;
const BACKGROUND = -1;

/** By interface, the calls on the browser's stores that are waited for as requests are. */
const STORE_CALLS = {
  IDBFactory: ["databases"],
  CacheStorage: ["open", "match"],
  Cache: ["match", "matchAll", "keys", "put", "delete"],
  StorageManager: ["getDirectory"],
  FileSystemDirectoryHandle: ["getFileHandle", "getDirectoryHandle", "resolve"],
  FileSystemFileHandle: ["getFile", "createWritable"],
  Blob: ["text", "arrayBuffer"],
};

/** What begins an action, unless that is our own doing. An operation is a click, or any key but Tab. */
type Input = "tab" | "operation";

export interface Schedule {
  begin(input?: Input): void;
  /** The action's own code runs now. */
  resume(): void;
  /** The frame that has just run began an animation. If the action may have started that, its loop is the action's from now on. */
  adopt(): boolean;
  /** Makes the adopted loops background again. */
  release(): void;
  hurry(): void;
  skip(): void;
  advance(ms: number): void;
  work(): Work;
}

const isQuickInterval = ({ repeats, delay }: Timer): boolean => repeats && delay < QUICKEST_COUNT_MS;

export function followSchedule(): Schedule {
  const now = performance.now.bind(performance);
  const cancel = window.clearTimeout.bind(window);
  const afterObservers = queueMicrotask.bind(window);
  const late = document.readyState !== "loading";
  const timers = new Map<unknown, Timer>();
  /** The delays of the older clocks that the action has cleared. */
  const clockDelays = new Set<number>();
  const frames = new Map<unknown, Frame>();
  /** Those that the latest callback asked for, if it was a frame's. */
  let nextFrames: Frame[] = [];
  const requests = new Set<{ action: number; at: number }>();
  let runningFrame: Frame | undefined;
  let [action, actionAt, skipped, ownAt, staleAt] = [0, 0, 0, 0, -Infinity];
  let [answered, messages] = [0, 0];
  let lastOperation: number | undefined;
  let operatedAt = 0;
  let [untracked, connected, hasRequested, hasSent, operates] = [false, false, false, false, false];

  let messageAt = -Infinity;
  /** The last message that answered no action. */
  let unasked: Event | undefined;

  const isRecent = (time: number): boolean => now() - time < SAME_TASK_MS;
  const noteMessage = (): void => {
    messageAt = now();
    for (const timer of timers.values()) timer.awaitsMessage ||= isRecent(timer.setAt);
  };
  /** How long ago work that is older than the action ran. It is 0 until the page's listeners have had such a message. */
  const sinceStale = (): number => (unasked?.eventPhase ? 0 : now() - staleAt);
  const cause = (): number => (staleAt > ownAt && sinceStale() < CONTINUATION_MS ? BACKGROUND : action);
  const ran = (by: number): void => {
    if (by === action) ownAt = now();
    else staleAt = now();
  };
  const runAs = (by: number, callback: () => void): void => {
    nextFrames = [];
    if (by === action) ownAt = now();
    else staleAt = Infinity;
    try {
      callback();
    } finally {
      // Mutation observers hear of an old callback's work before this, however long a busy machine takes to tell them.
      if (by === action) ran(by);
      else afterObservers(() => ran(by));
    }
  };

  const isAnimation = (timer: Timer): boolean =>
    isQuickInterval(timer) && timer.setBy > 0 && now() - timer.setAt < LONGEST_ANIMATION_MS;
  /** A limit on the user's time away, or a ticker. To set it again is no work of the action's. */
  const isOlderClock = (timer: Timer): boolean =>
    timer.delay >= SHORTEST_AWAY_MS ? timer.action !== action : isQuickInterval(timer) && timer.setBy !== action;

  for (const repeats of [false, true]) {
    intercept(window, repeats ? "setInterval" : "setTimeout", (proceed, args) => {
      const [callback, wait, ...rest] = args;
      if (typeof callback !== "function") return proceed();
      const delay = Number(wait) || 0;
      const fire = (): void => {
        const by = isAnimation(timer) ? timer.setBy : timer.action;
        // Of any other interval, only the first tick is the action's. The rest are a clock.
        if (repeats) Object.assign(timer, { action: BACKGROUND, due: now() + skipped + delay });
        else timers.delete(id);
        runAs(by, () => callback.apply(window, rest));
      };
      const run = (): void => {
        if (!repeats) cancel(id as number);
        if (timers.has(id)) fire();
      };
      // A session's time limit, or a cache's, is no work that the action has begun.
      const setBy = delay > LONGEST_TIMER_MS || clockDelays.has(delay) ? BACKGROUND : cause();
      const timer: Timer = {
        action: setBy,
        setBy,
        delay,
        repeats,
        setAt: now(),
        isOfOperation: operates && setBy === action,
        awaitsMessage: isRecent(messageAt),
        due: now() + skipped + delay,
        run,
      };
      const id = proceed([fire, wait]);
      timers.set(id, timer);
      return id;
    });
    notice(window, repeats ? "clearInterval" : "clearTimeout", (_, [id]) => {
      const timer = timers.get(id);
      if (timer && isOlderClock(timer)) clockDelays.add(timer.delay);
      timers.delete(id);
    });
  }

  intercept(window, "requestAnimationFrame", (proceed, args) => {
    const [callback] = args;
    if (typeof callback !== "function") return proceed();
    const frame = { action: cause(), depth: (runningFrame?.depth ?? 0) + 1, isAdopted: runningFrame?.isAdopted };
    const id = proceed([
      (time: number): void => {
        frames.delete(id);
        runningFrame = frame;
        try {
          runAs(frame.action, () => callback(time));
        } finally {
          runningFrame = undefined;
        }
      },
    ]);
    frames.set(id, frame);
    if (runningFrame) nextFrames.push(frame);
    return id;
  });
  notice(window, "cancelAnimationFrame", (_, [id]) => frames.delete(id));

  const beginRequest = (): (() => void) => {
    const request = { action: cause(), at: now() };
    requests.add(request);
    hasRequested ||= request.action === action;
    return () => {
      requests.delete(request);
      answered++;
      ran(request.action);
    };
  };
  const awaited = (proceed: () => unknown): unknown => {
    const result = proceed();
    return result instanceof Promise ? result.finally(beginRequest()) : result;
  };
  intercept(window, "fetch", awaited);
  for (const name of ["json", "text", "blob", "arrayBuffer"]) intercept(Response.prototype, name, awaited);
  intercept(prototypeOf("Scheduler"), "postTask", awaited);
  intercept(XMLHttpRequest.prototype, "send", (proceed, _, xhr) => {
    const end = beginRequest();
    xhr.addEventListener("loadend", end, { once: true });
    try {
      return proceed();
    } finally {
      if (xhr.readyState !== XMLHttpRequest.OPENED) end();
    }
  });

  for (const [owner, names] of Object.entries(STORE_CALLS)) {
    for (const name of names) intercept(prototypeOf(owner), name, awaited);
  }
  const awaitedUntil =
    (events: string[]) =>
    (proceed: () => unknown): unknown => {
      const target = proceed() as EventTarget;
      const end = beginRequest();
      for (const type of events) target.addEventListener(type, end, { once: true });
      return target;
    };
  intercept(IDBFactory.prototype, "open", awaitedUntil(["success", "error", "blocked"]));
  intercept(IDBDatabase.prototype, "transaction", awaitedUntil(["complete", "abort"]));

  // One chain of messages may carry the work of several causes, so an old chain does not make a change background.
  const hasMessageOf = followMessages(cause, (by) => by === action && ran(by));

  const lostTrack = (): void => {
    untracked ||= cause() === action;
  };
  for (const name of ["Worker", "ServiceWorker", "BroadcastChannel"])
    notice(prototypeOf(name), "postMessage", lostTrack);
  notice(WebSocket.prototype, "send", () => {
    lostTrack();
    noteMessage();
    hasSent ||= cause() === action;
  });
  notice(window, "postMessage", lostTrack);
  // A response that is read as a stream may go on long after its `fetch` has resolved.
  const body = Object.getOwnPropertyDescriptor(Response.prototype, "body") ?? {};
  notice(body, "get", () => {
    connected = true;
  });
  Object.defineProperty(Response.prototype, "body", body);
  for (const name of ["Worker", "SharedWorker", "WebSocket", "EventSource"].filter((each) => each in window)) {
    const construct = (target: new () => object, args: unknown[], subclass: new () => object): object => {
      connected = true;
      const source = Reflect.construct(target, args, subclass) as EventTarget;
      for (const type of ["open", "message"]) source.addEventListener(type, noteMessage);
      source.addEventListener("message", (event) => {
        messages++;
        // A message answers the action only if the action has sent something. What a worker is told seldom reaches a server.
        const mayAnswer = hasRequested || (name === "Worker" ? untracked : hasSent);
        unasked = action === 0 || mayAnswer ? undefined : event;
        ran(unasked ? BACKGROUND : action);
      });
      return source;
    };
    Reflect.set(window, name, new Proxy(Reflect.get(window, name), { construct }));
  }

  const earliest = (test: (timer: Timer) => boolean, dueOf = ({ due }: Timer): number => due): Timer | undefined => {
    let first: Timer | undefined;
    for (const timer of timers.values()) if (test(timer) && (!first || dueOf(timer) < dueOf(first))) first = timer;
    return first;
  };
  const nextOwn = (): Timer | undefined => earliest((timer) => timer.action === action);
  /** A server's answer cannot be hurried, so to run out the time limit for one would break a page that works. */
  const mayBeTimeLimit = ({ repeats, awaitsMessage, setAt }: Timer): boolean =>
    !repeats && (awaitsMessage === true || [...requests].some(({ at }) => Math.abs(at - setAt) < SAME_TASK_MS));
  const isSlow = (timer: Timer): boolean =>
    timer.delay >= SLOW_TIMER_MS && timer.delay <= LONGEST_TIMER_MS && !mayBeTimeLimit(timer);
  const mayCountDown = ({ repeats, setBy, delay }: Timer): boolean =>
    repeats && setBy === lastOperation && delay >= QUICKEST_COUNT_MS;
  const ticksAtOnce = ({ delay }: Timer): number => (delay < SLOW_TIMER_MS ? Math.round(TICKS_AT_ONCE_MS / delay) : 1);
  const lastTickOf = (timer: Timer): number => timer.due + (ticksAtOnce(timer) - 1) * timer.delay;
  const nextToSkip = (): Timer | undefined => earliest((timer) => isSlow(timer) || mayCountDown(timer), lastTickOf);
  const begin = (input?: Input): void => {
    action++;
    clockDelays.clear();
    operates = input !== "tab";
    if (input === "operation") [lastOperation, operatedAt] = [action, now()];
    ownAt = now();
    actionAt = ownAt + skipped;
    [untracked, hasRequested, hasSent] = [false, false, false];
  };

  return {
    begin,
    advance(ms: number): void {
      skipped += ms;
    },
    skip(): void {
      const timer = nextToSkip();
      if (!timer) return;
      skipped = Math.max(skipped, lastTickOf(timer) - now());
      begin();
      for (let ticks = ticksAtOnce(timer); ticks > 0; ticks--) {
        timer.action = action;
        timer.run();
      }
    },
    resume: () => ran(action),
    adopt(): boolean {
      const hasJustRun = staleAt === Infinity && nextFrames.length > 0;
      if (!hasJustRun || lastOperation !== action || now() - operatedAt > HANDOVER_MS) return false;
      for (const frame of nextFrames) Object.assign(frame, { action, depth: 1, isAdopted: true });
      return true;
    },
    release(): void {
      for (const frame of frames.values())
        if (frame.isAdopted) Object.assign(frame, { action: BACKGROUND, isAdopted: false });
    },
    hurry(): void {
      const timer = nextOwn();
      if (!timer) return;
      skipped = Math.max(skipped, timer.due - now());
      timer.run();
    },
    work(): Work {
      const [own, any] = [nextOwn(), earliest(() => true)];
      const slow = nextToSkip();
      const relevant = earliest(
        (timer) => timer.action === action || timer.isOfOperation || timer.delay <= LONGEST_POLL_MS,
      );
      const since = sinceStale();
      const animation =
        lastOperation === action ? earliest((timer) => timer.setBy === action && isAnimation(timer)) : undefined;
      return {
        ownFrames:
          [...frames.values()].filter((frame) => frame.action === action && frame.depth <= FRAME_CHAIN).length +
          (animation ? 1 : 0),
        ownRequests: [...requests].filter((request) => request.action === action).length,
        ownMessage: hasMessageOf(action),
        answered,
        ownTimer: own && { delay: own.delay, afterAction: own.due - actionAt },
        anyTimerIn: any && any.due - now() - skipped,
        relevantTimerIn: relevant && relevant.due - now() - skipped,
        slowTimerIn: slow && lastTickOf(slow) - now() - skipped,
        hasTimers: earliest((timer) => isSlow(timer) && (timer.repeats || timer.action <= 0)) !== undefined,
        beganInterval: lastOperation === action && earliest(mayCountDown) !== undefined,
        frames: frames.size,
        requests: requests.size,
        hasRequested,
        untracked,
        late,
        connected,
        messages,
        inBackground: staleAt > ownAt && since < (staleAt - ownAt > OWN_QUIET_MS ? RENDER_LAG_MS : CONTINUATION_MS),
      };
    },
  };
}

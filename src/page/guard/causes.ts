/** Carries what is known of a task's cause on to the timers that it sets. */
import { intercept, notice } from "../hook/intercept.ts";

export interface Cause {
  /** It descends from a task of the run. `direct` until the user has taken the page back, and `remote` after. */
  ofRun?: "direct" | "remote";
  /** It descends from a press of a control that may delete, pay, send or log out. */
  holdsReads?: boolean;
}

interface Task extends Cause {
  /** How many of its requests are held with the page waiting on them. */
  waits: number;
  /** Its time limits that have run out meanwhile, by timer id. */
  deferred: Map<unknown, () => void>;
}

/** A timer this long, set in the task that made a request, may be that request's time limit. */
const SHORTEST_TIME_LIMIT_MS = 500;

export class Causes {
  /** Timers that descend from the run no longer fire. */
  dropsTimers = false;
  /** A timer's cause ends ahead of the tasks that are already waiting, which may be the user's own. */
  endsPromptly = false;
  #task: Task | undefined;
  readonly #waiting = new Set<Task>();
  readonly #endTaskSoon: () => void;

  /** `inherit` gives the cause of a timer that is set now, or nothing if it need not be followed. */
  constructor(inherit: () => Cause | undefined) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      this.#task = undefined;
    };
    const scheduler = Reflect.get(globalThis, "scheduler");
    const postTask = scheduler.postTask.bind(scheduler);
    const end = (task: Task): void => {
      if (this.#task === task) this.#task = undefined;
    };
    this.#endTaskSoon = port2.postMessage.bind(port2, null);
    for (const name of ["setTimeout", "setInterval", "requestIdleCallback"]) {
      intercept(globalThis, name, (proceed, [callback, delay, ...rest]) => {
        const cause = typeof callback === "function" && inherit();
        if (!cause) return proceed();
        const parent = name === "setTimeout" && Number(delay) >= SHORTEST_TIME_LIMIT_MS ? this.#running : undefined;
        const fire = (...args: unknown[]): void => {
          if (this.dropsTimers && cause.ofRun === "direct") return;
          if (parent?.waits) return void parent.deferred.set(id, () => fire(...args));
          const task = this.enter(cause);
          if (this.endsPromptly) void postTask(() => end(task), { priority: "user-blocking" });
          callback.apply(globalThis, args);
        };
        const id = proceed([fire, delay, ...rest]);
        return id;
      });
    }
    notice(globalThis, "clearTimeout", (_, [id]) => {
      for (const task of this.#waiting) task.deferred.delete(id);
    });
  }

  get current(): Cause {
    return this.#task ?? {};
  }

  /** The running task, with its promise reactions, has this cause. */
  enter(cause: Cause): Task {
    if (!this.#task) this.#endTaskSoon();
    this.#task = { ofRun: cause.ofRun, holdsReads: cause.holdsReads, waits: 0, deferred: new Map() };
    return this.#task;
  }

  /** The running task descends from this cause too. */
  join({ ofRun }: Cause): void {
    if (this.current.ofRun !== "direct") this.#running.ofRun = ofRun;
  }

  /** Keeps the running task's time limits from running out, until the function that it returns is called. */
  deferTimeLimits(): () => void {
    const task = this.#running;
    task.waits++;
    this.#waiting.add(task);
    return () => {
      if (--task.waits > 0) return;
      this.#waiting.delete(task);
      for (const fire of task.deferred.values()) setTimeout(fire);
    };
  }

  get #running(): Task {
    return this.#task ?? this.enter({});
  }
}

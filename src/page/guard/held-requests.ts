/** Requests that are held in the page. Each stays pending until the worker has an answer for it, which may be never. */
import type { Answer } from "../../core/guard/recordings.ts";
import { endpointOf, type OutgoingRequest, routeOf } from "../../core/guard/write-policy.ts";
import { intercept } from "../hook/intercept.ts";
import type { GuardState } from "./guard-state.ts";

export const MADE_UP_BODY = '{"tabwitness":"made up"}';
const MADE_UP: Omit<Answer, "status"> = { headers: [["content-type", "application/json"]], body: btoa(MADE_UP_BODY) };
/** What the language and common libraries ask of any value. */
const GENERIC_PROPERTIES = new Set<unknown>(["then", "toJSON", "constructor"]);

/** The page has read an answer, and cleared its time limit, within this time. */
const READING_MS = 50;

/** Off the copy no answer can be made up, so only its address tells a request that shows nothing. */
const TELEMETRY = /\b(analytics|beacon|collect|envelope|metrics|rum|telemetry|track)\b/i;

interface Held {
  deliver(answer: Answer): void;
  /** Lets its time limits run again. */
  resume?(): void;
  /** The worker has said whether it has an answer. */
  onLookedUp?(): void;
}

interface Trial {
  held: Held[];
  /** Bodies that were read as text, less those that were then parsed. */
  unparsed: number;
  isUsed: boolean;
}

export class HeldRequests {
  readonly #guard: GuardState;
  readonly #held = new Map<number, Held>();
  #lastId = 0;
  #isWatchingParsing = false;
  #trial: Trial | undefined;

  constructor(guard: GuardState) {
    this.#guard = guard;
    for (const type of ["error", "unhandledrejection"]) addEventListener(type, () => this.noteUse());
  }

  /** Returns the function to call when the page turns out to have code that waits for the answer. */
  hold(request: OutgoingRequest, deliver: Held["deliver"], fail: () => void): () => void {
    const guard = this.#guard;
    const id = ++this.#lastId;
    const held: Held = { deliver };
    const [isOfAction, isArmed] = [guard.isOfAction, guard.armed !== undefined];
    this.#held.set(id, held);
    guard.report({ kind: "held", request, id });
    if (isOfAction) guard.remember(request);
    if (guard.rules?.recorded.includes(routeOf(request))) {
      guard.busyWith(new Promise<void>((resolve) => Object.assign(held, { onLookedUp: resolve })));
    }
    guard.failLater(() => {
      if (!this.#held.delete(id)) return;
      fail();
      held.resume?.();
    });
    return () => {
      if (held.resume || !this.#held.has(id)) return;
      held.resume = guard.causes.deferTimeLimits();
      if (isArmed && (guard.isOnCopy || !TELEMETRY.test(endpointOf(request.url))))
        guard.report({ kind: "awaited", request, id, inBackground: !isOfAction });
    };
  }

  answer(id: number, answer: Answer | null): void {
    this.#held.get(id)?.onLookedUp?.();
    if (!answer) return;
    const held = this.#take(id);
    held?.deliver(answer);
    if (held?.resume) setTimeout(held.resume, READING_MS);
  }

  beginTrial(answers: { id: number; status: number }[]): void {
    const trial: Trial = { held: [], unparsed: 0, isUsed: false };
    this.#watchParsing();
    this.#trial = trial;
    for (const { id, status } of answers) {
      const held = this.#take(id);
      if (held) trial.held.push(held);
      held?.deliver({ ...MADE_UP, status });
    }
  }

  endTrial(): boolean {
    const { held = [], unparsed = 0, isUsed = false } = this.#trial ?? {};
    this.#trial = undefined;
    for (const { resume } of held) resume?.();
    return isUsed || unparsed > 0;
  }

  /** In a trial, the page has done something that a real answer might have made it do otherwise. */
  noteUse(): void {
    if (this.#trial) this.#trial.isUsed = true;
  }

  noteTextRead(): void {
    if (this.#trial) this.#trial.unparsed++;
  }

  /** The made-up body, parsed. Looking into it counts as using the answer. */
  madeUpValue(): object {
    const note = (name: string | symbol = ""): undefined => {
      if (typeof name === "string" && !GENERIC_PROPERTIES.has(name)) this.noteUse();
    };
    return new Proxy(
      {},
      {
        get: (target, name) => note(name) ?? Reflect.get(target, name),
        has: (_, name) => note(name) ?? false,
        ownKeys: () => note() ?? [],
      },
    );
  }

  #take(id: number): Held | undefined {
    const held = this.#held.get(id);
    this.#held.delete(id);
    return held;
  }

  /** Request libraries read and parse every body, whether or not their caller wants it. */
  #watchParsing(): void {
    if (this.#isWatchingParsing) return;
    this.#isWatchingParsing = true;
    intercept(JSON, "parse", (proceed, [text]) => {
      if (text !== MADE_UP_BODY || !this.#trial) return proceed();
      this.#trial.unparsed--;
      return this.madeUpValue();
    });
  }
}

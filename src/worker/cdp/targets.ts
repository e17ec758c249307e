import { settlesWithin } from "../../engine/driver/waiting.ts";
import type { DebuggerSession, SessionId } from "./debugger-session.ts";

/** An advertisement that hangs in its own process must not hold up the run. */
export const CHILD_WAIT_MS = 1_000;

export interface Target {
  /** `page` is the tab or an out-of-process frame. */
  kind: "page" | "worker" | "service-worker";
  sessionId: SessionId;
  /** It has run no script yet. */
  isNew: boolean;
}

const KINDS: Record<string, Target["kind"]> = { iframe: "page", worker: "worker", service_worker: "service-worker" };

/** The tab, its out-of-process frames and its workers. Each new one waits to be prepared before it runs any script. */
export class Targets {
  readonly #session: DebuggerSession;
  readonly #children = new Map<string, Target>();
  readonly #unprepared = new Set<Promise<unknown>>();
  readonly #preparations: ((target: Target) => Promise<unknown>[])[] = [];

  constructor(session: DebuggerSession) {
    this.#session = session;
    session.on("Target.attachedToTarget", ({ sessionId, targetInfo, waitingForDebugger: isNew }) => {
      const kind = KINDS[targetInfo.type];
      if (kind) {
        this.#children.set(sessionId, { kind, sessionId, isNew });
        // Commands run in order, so there is no need to await them; and a waiting service worker answers none.
        const prepared = Promise.allSettled(this.#prepare({ kind, sessionId, isNew }));
        this.#unprepared.add(prepared);
        void settlesWithin(CHILD_WAIT_MS, prepared).then(() => this.#unprepared.delete(prepared));
      }
      void session.tell("Runtime.runIfWaitingForDebugger", undefined, sessionId);
    });
    session.on("Target.detachedFromTarget", ({ sessionId }) => this.#children.delete(sessionId));
  }

  /** `prepare` sends its commands at once and returns their replies. Call this before `start`. */
  onEach(prepare: (target: Target) => Promise<unknown>[]): void {
    this.#preparations.push(prepare);
  }

  async start(): Promise<void> {
    await Promise.all(this.#prepare({ kind: "page", sessionId: undefined, isNew: false }));
  }

  /** Waits for the frames and workers that have attached so far. */
  async prepared(): Promise<void> {
    if (this.#unprepared.size > 0) await settlesWithin(CHILD_WAIT_MS, Promise.all(this.#unprepared));
  }

  /** The tab, and the frames and workers that have attached. */
  ofKind(kind: Target["kind"]): SessionId[] {
    return [undefined, ...this.#children.keys()].filter((sessionId) => this.kindOf(sessionId) === kind);
  }

  kindOf(sessionId: SessionId): Target["kind"] | undefined {
    return sessionId === undefined ? "page" : this.#children.get(sessionId)?.kind;
  }

  #prepare(target: Target): Promise<unknown>[] {
    const attachChildren = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true };
    return [
      ...this.#preparations.flatMap((prepare) => prepare(target)),
      this.#session.send("Target.setAutoAttach", attachChildren, target.sessionId),
    ];
  }
}

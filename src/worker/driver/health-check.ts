import { RunEnd } from "../../engine/driver/run-end.ts";
import { settlesWithin } from "../../engine/driver/waiting.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";
import type { TopDocument } from "../cdp/top-document.ts";

const BEAT_MS = 500;
/** Laying out 200,000 elements on a busy machine takes some seconds. Nothing that a person would wait for takes this. */
const HANG_MS = 30_000;
/** When the run is out of time anyway, a shorter silence is enough to name as the cause. */
const STALL_MS = 2_000;

/** Notices a tab that hangs, crashes, closes or loses its debugger. */
export class HealthCheck {
  #isLost = false;
  readonly #session: DebuggerSession;
  readonly #top: TopDocument;
  #silentSince: number | undefined;
  #lastInputAt = Number.NEGATIVE_INFINITY;

  constructor(session: DebuggerSession, top: TopDocument, end: (reason: RunEnd) => void) {
    this.#session = session;
    this.#top = top;
    const timer = setInterval(() => {
      if (this.#silentSince === undefined) void this.#beat();
      else if (!top.awaitsServer && this.#silenceMs > HANG_MS) end(this.#giveUp());
      // A development server may compile for a long time before its first answer. Only the budget limits that.
      else if (top.awaitsServer) this.#silentSince = performance.now();
    }, BEAT_MS);
    session.on("Inspector.targetCrashed", (_, sessionId) => {
      if (sessionId) return;
      this.#isLost = true;
      end(new RunEnd("error", "The page crashed."));
    });
    session.detached.addEventListener("abort", () => clearInterval(timer));
  }

  noteInput(): void {
    this.#lastInputAt = performance.now();
  }

  async answersWithin(ms: number): Promise<boolean> {
    return !this.#isLost && settlesWithin(ms, this.#session.send("Runtime.evaluate", { expression: "0" }));
  }

  /** Why a task that is past its budget has not ended. */
  explainOverrun(): RunEnd {
    if (this.#top.awaitsServer) return new RunEnd("error", "The server did not answer before the time ran out.");
    const isStalled = this.#silenceMs > STALL_MS;
    const followsInput = (this.#silentSince ?? 0) - this.#lastInputAt < STALL_MS;
    if (isStalled && (followsInput || this.#top.isLoading)) return this.#giveUp();
    if (this.#top.isLoading && this.#lastInputAt < 0) {
      return new RunEnd("error", "The page did not finish loading before the time ran out.");
    }
    return new RunEnd("budget", isStalled ? "The page was not responding when the time ran out." : "The time ran out.");
  }

  get #silenceMs(): number {
    return performance.now() - (this.#silentSince ?? performance.now());
  }

  async #beat(): Promise<void> {
    this.#silentSince = performance.now();
    await this.#session.tell("Runtime.evaluate", { expression: "0" });
    this.#silentSince = undefined;
  }

  #giveUp(): RunEnd {
    this.#isLost = true;
    return new RunEnd(
      "error",
      "The page stopped responding: a script may be in an endless loop, or paused in the debugger.",
    );
  }
}

/** The user's own load: its writes pass, and their answers are recorded for the loads that follow. */
import type { Answer } from "../../core/guard/recordings.ts";
import { mayChangeData, type OutgoingRequest } from "../../core/guard/write-policy.ts";
import { notice } from "../hook/intercept.ts";
import type { GuardState } from "./guard-state.ts";
import { asksForRenewal, type Tokens } from "./tokens.ts";

/** After an answer, the page has this long to store it or to make its next request. */
const QUIET_MS = 150;
/** A page that is still writing after this long does so all the time. */
const START_UP_MS = 3_000;
/** A write that takes longer is a stream or a long poll. */
const SLOWEST_WRITE_MS = 10_000;
const POLL_MS = 20;

export class FirstLoad {
  readonly #guard: GuardState;
  readonly #tokens: Tokens;
  readonly #setTimeout = setTimeout.bind(globalThis);
  #unfinished = 0;
  #lastActiveAt = -Infinity;

  constructor(guard: GuardState, tokens: Tokens) {
    this.#guard = guard;
    this.#tokens = tokens;
    // An outbox is read before it is sent, and emptied after.
    notice(IDBDatabase.prototype, "transaction", () => this.#noteActivity());
    notice(IDBFactory.prototype, "open", () => this.#noteActivity());
    notice(globalThis.StorageManager?.prototype, "getDirectory", () => this.#noteActivity());
    notice(globalThis.CacheStorage?.prototype, "open", () => this.#noteActivity());
  }

  /**
   * Follows a request that passes. `answered` resolves, when its answer begins, to the function that reads it, or to
   * nothing if it failed.
   */
  follow(request: OutgoingRequest, headers: string, answered: Promise<(() => Promise<Answer>) | undefined>): void {
    const guard = this.#guard;
    const record = async (read: (() => Promise<Answer>) | undefined): Promise<void> => {
      if (read) guard.report({ kind: "recorded", recording: { request, answer: await read() } });
    };
    if (guard.isFirstLoad && (mayChangeData(request) || asksForRenewal(request))) {
      guard.report({ kind: "passed", request });
      this.#await(answered.then(record));
    } else if (guard.isFirstLoad) {
      void answered.then((read) => {
        let onRenewal = (): void => {
          onRenewal = () => undefined;
          guard.report({ kind: "passed", request });
          this.#await(record(read));
        };
        this.#tokens.noteAnswer({ request, headers, onRenewal: () => onRenewal() });
      });
    } else void answered.then(() => this.#tokens.noteAnswer({ request, headers }));
  }

  /** Whether a request that passes must be followed: any of the first load, and later a write that the user allowed. */
  minds(request: OutgoingRequest): boolean {
    const guard = this.#guard;
    return guard.isFirstLoad || (guard.isolates && (mayChangeData(request) || asksForRenewal(request)));
  }

  async close(): Promise<void> {
    await this.#quiet(START_UP_MS);
    this.#guard.awaitsCopy = true;
    if (this.#unfinished > 0) await this.#quiet(SLOWEST_WRITE_MS, () => this.#unfinished === 0);
  }

  #noteActivity(): void {
    this.#lastActiveAt = performance.now();
  }

  #await(work: Promise<unknown>): void {
    this.#unfinished++;
    void work.catch(console.debug).finally(() => {
      this.#unfinished--;
      this.#noteActivity();
    });
  }

  async #quiet(atMostMs: number, isEnough?: () => boolean): Promise<void> {
    const pause = (ms: number): Promise<void> => new Promise((resolve) => this.#setTimeout(resolve, ms));
    const deadline = performance.now() + atMostMs;
    const isQuiet = (): boolean => this.#unfinished === 0 && performance.now() - this.#lastActiveAt > QUIET_MS;
    while (!(isEnough ?? isQuiet)() && performance.now() < deadline) await pause(POLL_MS);
    if (isEnough) await pause(QUIET_MS);
  }
}

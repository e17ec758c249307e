/** What each part of the guard in a frame or a worker works with, and what it holds back at this moment. */
import type { PageReport, PageRules } from "../../core/guard/page-rules.ts";
import {
  CHANGE_METHOD,
  isSocketOverHttp,
  isUpkeep,
  KnownReads,
  mustHoldBack,
  type OutgoingRequest,
  routeOf,
} from "../../core/guard/write-policy.ts";
import { ask } from "../hook/channel.ts";
import { type Cause, Causes } from "./causes.ts";
import { Overlay } from "./copy/overlay.ts";
import { awaitUser, isCalledByTest } from "./user-return.ts";

const IS_WORKER = typeof document === "undefined";

/** A worker hears no input. One that heard nothing of the run takes the user to be back after this long. */
const WORKER_HANDOVER_MS = 30_000;

const identityOf = ({ method, url, body }: OutgoingRequest): string => `${method} ${url} ${body}`;

export class GuardState {
  /** `null`: no run is under way. */
  rules: PageRules | null = null;
  /** The first load is over, and its document has yet to be replaced or put on the copy. */
  awaitsCopy = false;
  send: ((payload: string) => void) | undefined;
  /** The guard came after the page's scripts, which may have connections that it has not seen opened. */
  readonly isLate: boolean;
  /** The call that is under way needs no verdict from `holdOlderFetch`. */
  isJudged = false;
  readonly causes = new Causes(() => this.#inherit(this.#cause));
  readonly overlay = new Overlay(() => this.rules);
  readonly #scheduler = Reflect.get(globalThis, "scheduler");
  readonly #stringify = JSON.stringify;
  /** The rules of a "from here" run that has ended. */
  #lifted: PageRules | undefined;
  #isUserBack = false;
  #awaitingUser: AbortController | undefined;
  /** The run may have left edits in memory, which a timer or a listener that is older than the guard could save. */
  #mayHaveEdits = false;
  readonly #knownReads = new KnownReads();
  readonly #heldInRun = new Set<string>();
  readonly #failures: (() => void)[] = [];

  constructor(isLate: boolean) {
    this.isLate = isLate;
  }

  report(report: PageReport): void {
    this.send?.(this.#stringify(report));
  }

  /** The rules, once input has reached the page. */
  get armed(): PageRules | undefined {
    return this.rules?.armed ? this.rules : undefined;
  }

  get isOnCopy(): boolean {
    return this.rules?.stores === "copy";
  }

  get isFirstLoad(): boolean {
    return this.rules?.stores === "own" && !this.rules.allowWrites;
  }

  /** What the page does now may come of our keys: in this document, or by way of what an earlier one stored. */
  get followsKeys(): boolean {
    if (!this.rules) {
      // A test's script that goes to a store or the network has taken the page back.
      if (this.#mayHaveEdits && !IS_WORKER && isCalledByTest()) this.#mayHaveEdits = false;
      const { ofRun } = this.causes.current;
      return ofRun ? ofRun === "direct" : this.#mayHaveEdits && this.#lifted?.allowWrites === false;
    }
    return !this.rules.allowWrites && (this.rules.armed || this.overlay.hasChangeByKey);
  }

  /** False before any input, and while a timer that was set before the latest action runs. */
  get isOfAction(): boolean {
    return this.armed !== undefined && (IS_WORKER || !ask("work")?.inBackground);
  }

  /** The real stores, and all that other tabs share, must be left alone. */
  get isolates(): boolean {
    return this.isOnCopy || this.followsKeys;
  }

  holds(request: OutgoingRequest): boolean {
    const { rules } = this;
    const cause = this.causes.current;
    if (!rules) {
      const isRetry = this.#heldInRun.has(identityOf(request)) && (!this.#isUserBack || cause.ofRun !== undefined);
      if (isRetry) return true;
      if (!this.followsKeys || !this.#lifted || !mustHoldBack(request, this.#lifted)) return false;
      if (!cause.ofRun && isUpkeep(request)) return false;
      if (!isUpkeep(request)) this.remember(request);
      return true;
    }
    // Like any socket's, its messages pass until the first key.
    if (isSocketOverHttp(request) && !this.followsKeys) return false;
    if (this.isOnCopy && !rules.armed && rules.recorded.includes(routeOf(request))) return true;
    const holdsRead = this.#knownReads.isHeld(request, rules.holdsReads || cause.holdsReads);
    return (this.isolates || this.awaitsCopy) && mustHoldBack(request, rules, holdsRead);
  }

  /** The function that gives a later task the cause of this one, if a "from here" run is in its descent. */
  continuation(): (() => void) | undefined {
    const cause = this.isOnCopy ? undefined : this.#inherit(this.#cause);
    return cause && (() => this.causes.join(cause));
  }

  /** A retry of this request is held after a "from here" run too. */
  remember(request: OutgoingRequest): void {
    if (!this.isOnCopy) this.#heldInRun.add(identityOf(request));
  }

  /** The first load has hold of something real, so its document cannot be put on the copy. */
  noteConnection(): void {
    if (this.isFirstLoad) this.report({ kind: "connected", to: "store" });
  }

  /**
   * What is held neither fails nor succeeds while the run lasts. A page that outlives the run must be able to save
   * again, so `fail` is called when its user is back.
   */
  failLater(fail: () => void): void {
    if (this.isOnCopy) return;
    if (this.#isUserBack && !this.rules) setTimeout(fail);
    else this.#failures.push(fail);
  }

  /** Makes the observer wait for work of ours as it would for the page's own request. The hook follows posted tasks. */
  busyWith(work: Promise<unknown>): void {
    void this.#scheduler.postTask(() => work);
  }

  /** The promise of a call that is held. */
  pending(): Promise<never> {
    return new Promise((_, reject) => this.failLater(() => reject(new DOMException("Held back", "AbortError"))));
  }

  /** Tells of a change to a real store, or a message to what other tabs share, that was held. */
  reportHeldChange(what: string, isAwaited = false): undefined {
    const request = { method: CHANGE_METHOD, url: what };
    if (this.followsKeys) this.report({ kind: "held", request });
    if (isAwaited && this.isOfAction) this.report({ kind: "awaited", request });
  }

  holdChange(what: string, isAwaited = true): Promise<never> {
    this.reportHeldChange(what, isAwaited);
    return this.pending();
  }

  /** Runs a call that the guard has let pass, or judges itself. */
  judged<T>(call: () => T): T {
    const before = this.isJudged;
    this.isJudged = true;
    try {
      return call();
    } finally {
      this.isJudged = before;
    }
  }

  /** A worker reads a message from its page, a frame one from its parent, or either one that follows from the run's keys. */
  noteMessage(isOfRun: boolean): void {
    if (isOfRun) this.causes.join({ ofRun: "direct" });
    if (!IS_WORKER) this.#mayHaveEdits &&= isOfRun || this.rules !== null;
    else if (isOfRun || (this.rules && this.followsKeys)) {
      this.#mayHaveEdits = true;
      this.#isUserBack = false;
    } else if (!this.rules) {
      this.#handOver();
      this.causes.enter({});
    }
  }

  /** A run begins, or goes on under other rules. */
  follow(rules: PageRules | null): void {
    this.rules = rules;
    this.#awaitingUser?.abort();
    this.causes.dropsTimers = false;
    this.causes.endsPromptly = false;
  }

  /** Ends a "from here" run. What descends from its keys stays held, and so does what may save their work. */
  lift(wasOperated: boolean): void {
    if (!IS_WORKER) this.#mayHaveEdits ||= wasOperated && this.followsKeys;
    this.#lifted = this.rules ?? undefined;
    this.rules = null;
    this.#isUserBack = false;
    this.#awaitingUser = new AbortController();
    if (IS_WORKER) setTimeout(() => this.#mayHaveEdits || this.#handOver(), WORKER_HANDOVER_MS);
    else {
      awaitUser(this.#awaitingUser.signal, {
        onBack: () => this.#handOver(),
        onScripted: () => this.causes.join({ ofRun: "remote" }),
      });
    }
  }

  #handOver(): void {
    if (this.rules || this.#isUserBack) return;
    this.#awaitingUser?.abort();
    this.causes.enter({ ofRun: "direct" });
    for (const fail of this.#failures.splice(0)) setTimeout(fail);
    this.#isUserBack = true;
    this.#mayHaveEdits = false;
    this.causes.endsPromptly = true;
    this.causes.enter({});
  }

  /** Of the running task. What a test's own script does is as far from the run's keys as what a user does. */
  get #cause(): Cause {
    if (!this.rules && this.#mayHaveEdits && !this.causes.current.ofRun && isCalledByTest())
      this.causes.join({ ofRun: "remote" });
    return this.causes.current;
  }

  #inherit({ ofRun, holdsReads }: Cause): Cause | undefined {
    if (this.armed && !this.armed.allowWrites)
      return { ofRun: "direct", holdsReads: holdsReads || this.armed.holdsReads };
    return ofRun && { ofRun: this.#isUserBack ? "remote" : ofRun };
  }
}

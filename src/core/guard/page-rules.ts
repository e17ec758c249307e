/** What the worker and the guards inside the page say to each other. */
import type { CookieChange } from "./cookies.ts";
import type { Answer, Recording } from "./recordings.ts";
import type { OutgoingRequest, WriteRules } from "./write-policy.ts";

/** The global that holds the page's `PageGuard`. A page that tampers with it still meets the guard on the network. */
export const PAGE_GUARD_KEY = "tabwitness.guard";
/** The names of all that a run keeps in the page's origin begin with this. */
export const COPY_PREFIX = "tabwitness-copy-";
/** Past this size, an origin's IndexedDB, caches or files are not copied, and changes to them are held. */
export const MAX_COPIED_MB = 100;

export interface PageRules extends WriteRules {
  /**
   * `own`: the user's own load, on the real stores. `copy`: on a copy of them. `live`: a "from here" run, whose page
   * has the real stores open, so that each change must be held.
   */
  stores: "own" | "copy" | "live";
  /** Names the run's copy. It begins with the time at which the run began. */
  run: string;
  /** Each fresh load has a number, and a working copy of its own. */
  load: number;
  /** Web storage is as it was before the first load, which sent nothing and so has used nothing up. */
  rewinds: boolean;
  /** The routes that have recorded answers. */
  recorded: string[];
  /** Input has reached the top document. */
  armed: boolean;
  /** A control that may delete, pay, send or log out was pressed. */
  holdsReads: boolean;
  /** The top document may not leave. */
  hold: boolean;
  origins: string[];
  keepsServiceWorker: boolean;
  /** The origin has a shared worker, to which a `live` page may have a port. */
  hasSharedWorker: boolean;
}

export interface PageGuard {
  /** `null` lets the page do as it likes. */
  setRules(rules: PageRules | null): void;
  /** A later run takes over the hooks that an earlier one left. */
  reportTo(binding: (payload: string) => void): void;
  /** Guards the forms of a closed shadow root that is older than the guard. */
  watchRoot(root: EventTarget): void;
  /** Waits until the first load's writes have been answered and stored, and lets no more begin. */
  closeFirstLoad(): Promise<void>;
  /** `null`: there is no recorded answer, so it stays pending. */
  answer(id: number, answer: Answer | null): void;
  /** Gives these held requests a made-up success, to learn whether the page was waiting for one. */
  beginTrial(answers: { id: number; status: number }[]): void;
  /** Whether the page has looked into an answer, failed on it or asked the server for more since `beginTrial`. */
  endTrial(): boolean;
  /** Removes what the run keeps in this origin. */
  discardCopy(): Promise<void>;
  /**
   * Ends a "from here" run. With `dropsTimers`, timers that were set during it never fire. `wasOperated` is false if
   * it only moved focus.
   */
  lift(dropsTimers: boolean, wasOperated?: boolean): void;
}

/** From the main world, so the page could forge it. It can only make the run's verdicts more doubtful. */
export type PageReport =
  /** With an `id`, the request can be answered. */
  | { kind: "held"; request: OutgoingRequest; id?: number }
  /** The page has code that waits for the answer to a held request. `inBackground`: an older timer may have sent it. */
  | { kind: "awaited"; request: OutgoingRequest; id?: number; inBackground?: boolean }
  /** A write of the first load. */
  | { kind: "passed"; request: OutgoingRequest }
  | { kind: "recorded"; recording: Recording }
  /** The first load has opened a store, a channel or a lock, or has heard from its service worker. */
  | { kind: "connected"; to: "store" | "service-worker" }
  | { kind: "cookie"; host: string; change: CookieChange }
  | { kind: "uncopied"; store: string }
  | { kind: "navigation"; url: string; held: boolean }
  | { kind: "window" | "download" | "print" | "clipboard" | "external-protocol" };

/** What the sentry reports for a press of the pointer. For a key it reports `KeyboardEvent.key`. */
export const POINTER_INPUT = "pointer";

/** File URLs have no origin to compare, so they count as one. */
export const originOf = (url: string): string => (url.startsWith("file:") ? "file://" : (URL.parse(url)?.origin ?? ""));

/** What an observer reports of a document that is starting up. */

/** `blank`: nothing is rendered. `unmet`: nothing matches the ready selector. */
export type Readiness = "ready" | "blank" | "unmet";

export interface LoadFailure {
  /** `exception` is an uncaught error or rejection. */
  kind: "script" | "request" | "exception";
  /** Without its query. */
  url?: string;
  /** Absent when no answer came. */
  status?: number;
}

export interface LoadQuestion {
  /** The ready selector. */
  selector?: string;
  /** What the run has learnt from an earlier load of the same address. */
  earlier?: { neverRests: boolean };
}

export interface LoadState {
  readiness: Readiness;
  /** The page stopped changing within the wait. */
  rested: boolean;
  /** How many controls are on show. */
  controls: number;
  /** The main content has no control and hardly any text. */
  isEmpty: boolean;
  /** A spinner, a busy region, a short text that ends in an ellipsis, or a splash screen is on show. */
  showsLoading: boolean;
  /** Unanswered requests of the page's start-up. */
  requests: number;
  /** How many have been answered. */
  answered: number;
  /** The page has a socket, a stream or a worker. */
  connected: boolean;
  /** A timer, an animation or a storage request may still change it. */
  scheduled: boolean;
  failures: LoadFailure[];
}

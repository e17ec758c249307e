import { RunEnd } from "../../engine/driver/run-end.ts";
import type { DebuggerSession } from "./debugger-session.ts";

/** A document that is parsed but still waits for a picture or an advertisement is usable, so it is not awaited longer. */
const LOAD_EVENT_WAIT_MS = 4_000;
/** The page said that it is leaving. If the browser has not begun by then, something called it off. */
const DEPARTURE_WAIT_MS = 1_000;
/** Single sign-on takes a handful of documents. This many, with no input between them, is a loop. */
const MAX_UNASKED_DOCUMENTS = 12;

/** Follows the tab's top frame from one document to the next. */
export class TopDocument {
  frameId = "";
  url = "";
  /** Why the last navigation gave no usable page. */
  #attemptFailure: string | undefined;
  /** Absent until a document has begun since `beginLoad`. */
  #landed: { failure: string | undefined } | undefined;
  #phase: "here" | "expected" | "requested" | "committed" = "here";
  #unasked = 0;
  #isTraversing = false;
  #requestId: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #waiting: (() => void)[] = [];
  readonly #commitListeners: (() => void)[] = [];

  constructor(session: DebuggerSession, end: (reason: RunEnd) => void) {
    session.on("Page.frameStartedNavigating", ({ frameId, navigationType, loaderId }) => {
      if (frameId !== this.frameId) return;
      this.#isTraversing = navigationType === "historySameDocument";
      if (/samedocument/i.test(navigationType)) return;
      this.#requestId = loaderId;
      this.#attemptFailure = undefined;
      this.#enter("requested");
    });
    session.on("Network.responseReceived", ({ requestId, response: { status, statusText } }) => {
      if (requestId === this.#requestId && status >= 400) this.#attemptFailure = `HTTP ${status} ${statusText}`.trim();
    });
    session.on("Network.loadingFailed", ({ requestId, errorText }) => {
      if (requestId === this.#requestId && this.#phase === "requested") this.#attemptFailure ??= errorText;
    });
    session.on("Page.frameNavigated", ({ frame, type }, sessionId) => {
      if (sessionId || frame.parentId) return;
      this.frameId = frame.id;
      this.url = frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? "");
      if (frame.unreachableUrl) this.#attemptFailure ??= "the browser showed an error page";
      this.#landed = { failure: this.#attemptFailure };
      if (++this.#unasked > MAX_UNASKED_DOCUMENTS) {
        end(new RunEnd("error", "The page keeps reloading or redirecting by itself."));
      }
      // A document may ask for the next before we hear of its own start.
      if (this.#phase !== "requested" || frame.loaderId === this.#requestId) this.#enter("committed");
      // The guard in a document that comes out of the cache reloads it.
      if (type === "BackForwardCacheRestore" && !this.awaitsServer) this.#enter("expected", DEPARTURE_WAIT_MS);
      for (const listener of this.#commitListeners) listener();
    });
    session.on("Page.navigatedWithinDocument", ({ frameId, url }) => {
      if (frameId !== this.frameId) return;
      this.url = url;
      if (this.#phase === "expected" && this.#isTraversing) this.#enter("here");
    });
    session.on("Page.domContentEventFired", (_, sessionId) => {
      if (!sessionId && this.#phase === "committed") this.#enter("committed", LOAD_EVENT_WAIT_MS);
    });
    session.on("Page.frameStoppedLoading", ({ frameId }) => {
      if (frameId === this.frameId && this.#phase !== "expected") this.#enter("here");
    });
  }

  /** The server has not answered yet. Meanwhile the browser keeps our commands from the page. */
  get awaitsServer(): boolean {
    return this.#phase === "requested";
  }

  get isLoading(): boolean {
    return this.#phase !== "here";
  }

  /** Why the last load gave no usable page. A page that did load may go on to a navigation that fails, and stay. */
  get failure(): string | undefined {
    return this.#landed ? this.#landed.failure : (this.#attemptFailure ?? "it gave no page");
  }

  beginLoad(): void {
    this.#landed = undefined;
    this.noteInput();
    this.expect();
  }

  noteFailure(cause: string): void {
    this.#attemptFailure = cause;
  }

  onCommit(listener: () => void): void {
    this.#commitListeners.push(listener);
  }

  /** Whatever documents come next were asked for. */
  noteInput(): void {
    this.#unasked = 0;
  }

  /** A navigation is about to begin, and the browser may not have said so yet. */
  expect(): void {
    this.#isTraversing = false;
    if (this.#phase === "here" || this.#phase === "committed") this.#enter("expected", DEPARTURE_WAIT_MS);
  }

  async arrived(): Promise<void> {
    while (this.#phase !== "here") await this.#changed();
  }

  /** Waits only until the new document has begun, or the navigation was given up. */
  async departed(): Promise<void> {
    while (this.#phase === "expected" || this.#phase === "requested") await this.#changed();
  }

  #changed(): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #enter(phase: "here" | "expected" | "requested" | "committed", atMostMs?: number): void {
    this.#phase = phase;
    clearTimeout(this.#timer);
    if (atMostMs) this.#timer = setTimeout(() => this.#enter("here"), atMostMs);
    for (const wake of this.#waiting.splice(0)) wake();
  }
}

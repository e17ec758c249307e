import type { Protocol } from "devtools-protocol";
import { originOf } from "../../core/guard/page-rules.ts";
import { endpointOf, isWrite, looksLikeChange, mustHoldBack } from "../../core/guard/write-policy.ts";
import { becomesTrue, pause } from "../../engine/driver/waiting.ts";
import type { DebuggerSession, SessionId } from "../cdp/debugger-session.ts";
import type { Targets } from "../cdp/targets.ts";
import type { TopDocument } from "../cdp/top-document.ts";
import { clipped, type EffectLog } from "./effect-log.ts";
import type { Posture } from "./posture.ts";
import { changingReadWarning, WARNINGS } from "./warnings.ts";

type PausedRequest = Protocol.Fetch.RequestPausedEvent;

/** Scripts, styles and pictures are always read by GET. Pausing them too would slow each load. */
const PAUSED: Protocol.Fetch.RequestPattern[] = [
  ...(["Document", "XHR", "Fetch", "Ping", "CSPViolationReport", "Other"] as const).map((resourceType) => ({
    resourceType,
  })),
  { resourceType: "Document", requestStage: "Response" },
];

/** The page tells of a request before it sends it, but by another route, so the word may come a little later. */
const PAGE_WORD_WAIT_MS = 1_000;

/** What a document sends as it unloads may be paused some milliseconds after the next one has begun. */
const LAST_WORDS_MS = 30;

const DISPLAYED_TYPE =
  /^\s*(text\/(html|plain|xml|css|javascript)|(image|video|audio|multipart)\/|application\/(javascript|([\w.-]+\+)?(xml|json)))/i;

/** What a response is, if it is no page. The PDF viewer is an extension, whose frame would cost us the debugger. */
function otherThanPage({ responseStatusCode, responseHeaders = [] }: PausedRequest): "PDF" | "download" | undefined {
  const header = (wanted: string): string =>
    responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value ?? "";
  if (responseStatusCode !== 200) return undefined;
  const type = header("content-type") || "text/html";
  if (/^\s*application\/pdf/i.test(type)) return "PDF";
  return /^\s*attachment/i.test(header("content-disposition")) || !DISPLAYED_TYPE.test(type) ? "download" : undefined;
}

interface Surroundings {
  session: DebuggerSession;
  targets: Targets;
  top: TopDocument;
  posture: Posture;
  log: EffectLog;
  /** The user asked the browser for another page. */
  onUserNavigation(url: string): void;
}

/** Pauses each request of the tab, its frames and its workers that could write, leave or download, and judges it. */
export class NetworkGuard {
  /** Some write was let through, so the server may have replaced the page's tokens. */
  wrote = false;
  readonly #with: Surroundings;
  readonly #undecided = new Set<Promise<void>>();
  /** Requests that documents with no input in them have told of. Absent until input has reached some document. */
  #freshRequests: Set<string> | undefined;
  #pageAskedToLeave = false;
  #frameHadInput = false;

  constructor(surroundings: Surroundings) {
    this.#with = surroundings;
    const { session, targets, top, posture, log } = surroundings;
    // A dedicated worker's requests are paused in the frame that made it.
    targets.onEach(({ kind, sessionId }) =>
      kind === "worker" ? [] : [session.send("Fetch.enable", { patterns: PAUSED }, sessionId)],
    );
    session.on("Fetch.requestPaused", (paused, sessionId) => {
      const decided = this.#decide(paused, sessionId).finally(() => this.#undecided.delete(decided));
      this.#undecided.add(decided);
    });
    session.on("Network.requestWillBeSent", ({ request: { method, url } }, sessionId) => {
      if (posture.armed || method === "GET" || targets.kindOf(sessionId) === "service-worker") return;
      this.#freshRequests?.add(`${method} ${url}`);
    });
    session.on("Page.frameRequestedNavigation", ({ frameId }) => {
      this.#pageAskedToLeave ||= frameId === top.frameId;
    });
    session.on("Page.frameStartedNavigating", ({ frameId, navigationType }) => {
      // The page's own `history.back()` cannot be told from the Back button.
      this.#pageAskedToLeave ||= frameId === top.frameId && navigationType === "historyDifferentDocument";
    });
    for (const event of ["Network.webSocketCreated", "Network.webSocketFrameSent"] as const) {
      session.on(event, (_, sessionId) => {
        if (targets.kindOf(sessionId) !== "page") this.#warnOfWrites(WARNINGS["worker-socket"]);
      });
    }
    session.on("Network.webTransportCreated", () => this.#warnOfWrites(WARNINGS["web-transport"]));
    session.on("Page.downloadWillBegin", () => {
      log.add({ kind: "download" });
      log.warn(WARNINGS["download-began"]);
    });
  }

  noteInput(): void {
    this.#pageAskedToLeave = false;
    if (this.#freshRequests?.size !== 0) this.#freshRequests = new Set();
  }

  /** A frame in another process may take the top one elsewhere, and the browser does not say who asked. */
  noteInputHeard(isInOtherProcess: boolean): void {
    this.#frameHadInput = isInOtherProcess;
  }

  /** Detaching lets every paused request go, so each must be decided first, and so must those that come meanwhile. */
  async decided(): Promise<void> {
    await pause(LAST_WORDS_MS);
    while (this.#undecided.size > 0) await Promise.all(this.#undecided);
  }

  #warnOfWrites(warning: string): void {
    if (!this.#with.posture.allowWrites) this.#with.log.warn(warning);
  }

  async #decide(paused: PausedRequest, sessionId: SessionId): Promise<void> {
    const { session } = this.#with;
    const { requestId } = paused;
    const isResponse = paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined;
    if (isResponse ? this.#passesResponse(paused) : await this.#passesRequest(paused)) {
      return session.tell("Fetch.continueRequest", { requestId }, sessionId);
    }
    // Any other reason would put an error page in the place of the document.
    return session.tell("Fetch.failRequest", { requestId, errorReason: "Aborted" }, sessionId);
  }

  #passesResponse(paused: PausedRequest): boolean {
    const { top, log, posture } = this.#with;
    const kind = otherThanPage(paused);
    if (!kind) return true;
    if (kind === "PDF" && paused.frameId !== top.frameId) log.warn(WARNINGS["embedded-pdf"]);
    log.add({ kind: "download" });
    if (paused.frameId === top.frameId) {
      top.noteFailure(`it is a ${kind}, not a page`);
      if (!posture.reloading) log.navigation(paused.request.url, true);
    }
    return false;
  }

  async #passesRequest(paused: PausedRequest): Promise<boolean> {
    const { top, log, posture } = this.#with;
    const { method, url, postData } = paused.request;
    const request = { method: method.toUpperCase(), url, body: postData };
    const leaves = paused.resourceType === "Document" && paused.frameId === top.frameId && !posture.reloading;

    if (mustHoldBack(request, posture) && !(await this.#belongsToFreshLoad(paused))) {
      log.blockedWrite(request.method, url);
      if (leaves) log.navigation(url, true);
      return false;
    }
    if (leaves && posture.touched) {
      if (!(await becomesTrue(() => this.#pageAskedToLeave || this.#frameHadInput, PAGE_WORD_WAIT_MS))) {
        this.#with.onUserNavigation(url + (paused.request.urlFragment ?? ""));
        return false;
      }
      const held = (posture.hold && posture.armed) || !posture.origins.includes(originOf(url));
      log.navigation(url, held);
      if (held) return false;
    }
    if (posture.armed && !posture.reloading && looksLikeChange(request)) {
      this.#warnOfWrites(changingReadWarning(clipped(endpointOf(url))));
    }
    this.wrote ||= isWrite(request);
    return true;
  }

  /** While one document gives way to the next, both make requests, and so may a service worker for either. */
  async #belongsToFreshLoad({ request, resourceType }: PausedRequest): Promise<boolean> {
    const { top, posture } = this.#with;
    if (!this.#freshRequests) return true;
    if (posture.armed && (resourceType === "Document" || !top.awaitsServer)) return false;
    return becomesTrue(() => this.#freshRequests?.has(`${request.method} ${request.url}`) ?? false, PAGE_WORD_WAIT_MS);
  }
}

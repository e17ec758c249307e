import type { Protocol } from "devtools-protocol";
import { type CookieChange, withChanges } from "../../core/guard/cookies.ts";
import { originOf } from "../../core/guard/page-rules.ts";
import type { Recordings } from "../../core/guard/recordings.ts";
import { isStaticFile } from "../../core/guard/risk.ts";
import { isSocketOverHttp, KnownReads, mustHoldBack, type OutgoingRequest } from "../../core/guard/write-policy.ts";
import { becomesTrue, noteGone, pause } from "../../engine/driver/waiting.ts";
import type { DebuggerSession, SessionId } from "../cdp/debugger-session.ts";
import { unlessHung } from "../cdp/start-scripts.ts";
import type { Targets } from "../cdp/targets.ts";
import type { TopDocument } from "../cdp/top-document.ts";
import type { EffectLog } from "./effect-log.ts";
import type { Posture } from "./posture.ts";
import type { ServerCookies } from "./server-cookies.ts";
import { WARNINGS } from "./warnings.ts";

type PausedRequest = Protocol.Fetch.RequestPausedEvent;

/** Pausing scripts, styles and pictures too would slow each load, so that begins with the first key. */
const PAUSED: Protocol.Fetch.RequestPattern[] = [
  ...(["Document", "XHR", "Fetch", "Ping", "CSPViolationReport", "Other"] as const).map((resourceType) => ({
    resourceType,
  })),
  { resourceType: "Document", requestStage: "Response" },
];

const PAUSED_AFTER_A_KEY: Protocol.Fetch.RequestPattern[] = [
  ...PAUSED,
  ...(["Image", "Script", "Stylesheet", "Media", "EventSource"] as const).map((resourceType) => ({ resourceType })),
];

/** No code of the page gets an answer to these. */
const UNANSWERED = ["Ping", "CSPViolationReport"];

/** The page tells of a request before it sends it, but by another route, so the notice may come a little later. */
const PAGE_NOTICE_WAIT_MS = 1_000;

/** What a document sends as it unloads may be paused some milliseconds after the next one has begun. */
const UNLOAD_REQUESTS_MS = 30;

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
  recordings: Recordings;
  serverCookies: ServerCookies;
  /** The user asked the browser for another page. */
  onUserNavigation(url: string): void;
}

/**
 * Pauses each request of the tab, its frames and its workers that could write, leave or download, and judges it. What it
 * holds back fails, since a request that is left paused would go when the debugger does.
 */
export class NetworkGuard {
  /** It has held a write that the guard in the page did not see. */
  heldUnseen = false;
  readonly #with: Surroundings;
  readonly #undecided = new Set<Promise<void>>();
  /** Requests that documents with no input in them have told of. Absent until input has reached some document. */
  #freshRequests: Set<string> | undefined;
  /** The page's own requests since its first input. A service worker also makes those of other tabs. */
  readonly #ownRequests = new Set<string>();
  /** By host. */
  readonly #cookies = new Map<string, Map<string, string | null>>();
  readonly #knownReads = new KnownReads();
  #patterns = PAUSED;
  #pageAskedToLeave = false;
  #frameHadInput = false;

  constructor(surroundings: Surroundings) {
    this.#with = surroundings;
    const { session, targets, top, posture, log } = surroundings;
    // A dedicated worker's requests are paused in the frame that made it.
    targets.onEach(({ kind, sessionId }) =>
      kind === "worker" ? [] : [session.send("Fetch.enable", { patterns: this.#patterns }, sessionId)],
    );
    session.on("Fetch.requestPaused", (paused, sessionId) => {
      const decided = this.#decide(paused, sessionId).finally(() => this.#undecided.delete(decided));
      this.#undecided.add(decided);
    });
    session.on("Network.requestWillBeSent", ({ request: { method, url } }, sessionId) => {
      if (targets.kindOf(sessionId) === "service-worker") return;
      (posture.rules.armed ? this.#ownRequests : this.#freshRequests)?.add(`${method} ${url}`);
    });
    session.on("Page.frameRequestedNavigation", ({ frameId }) => {
      this.#pageAskedToLeave ||= frameId === top.frameId;
    });
    session.on("Page.frameStartedNavigating", ({ frameId, navigationType }) => {
      // The page's own `history.back()` cannot be told from the Back button.
      this.#pageAskedToLeave ||= frameId === top.frameId && navigationType === "historyDifferentDocument";
    });
    session.on("Page.downloadWillBegin", () => {
      log.add({ kind: "download" });
      log.warn(WARNINGS["download-began"]);
    });
  }

  noteInput(): void {
    this.#pageAskedToLeave = false;
    if (this.#freshRequests?.size !== 0) this.#freshRequests = new Set();
  }

  noteLoad(): void {
    this.#cookies.clear();
    this.#ownRequests.clear();
  }

  noteCookie(host: string, [name, value]: CookieChange): void {
    this.#cookies.set(host, (this.#cookies.get(host) ?? new Map()).set(name, value));
  }

  /** A picture or a script can be asked for at an address that deletes. */
  async watchSubresources(isOn: boolean): Promise<void> {
    const { session, targets } = this.#with;
    const patterns = isOn ? PAUSED_AFTER_A_KEY : PAUSED;
    if (patterns === this.#patterns) return;
    this.#patterns = patterns;
    await Promise.all(
      targets.ofKind("page").map((each) => unlessHung(each, session.tell("Fetch.enable", { patterns }, each))),
    );
  }

  /** A frame in another process may take the top one elsewhere, and the browser does not say who asked. */
  noteInputHeard(isInOtherProcess: boolean): void {
    this.#frameHadInput = isInOtherProcess;
  }

  /** Detaching lets every paused request go, so each must be decided first, and so must those that come meanwhile. */
  async decided(): Promise<void> {
    await pause(UNLOAD_REQUESTS_MS);
    while (this.#undecided.size > 0) await Promise.all(this.#undecided);
  }

  async #decide(paused: PausedRequest, sessionId: SessionId): Promise<void> {
    const { session, targets, posture, recordings, serverCookies, log } = this.#with;
    const { requestId, resourceType } = paused;
    const { method, url, postData } = paused.request;
    const request = { method: method.toUpperCase(), url, body: postData };
    const pass = (headers?: Protocol.Fetch.HeaderEntry[]): Promise<void> =>
      session.tell("Fetch.continueRequest", { requestId, headers }, sessionId);
    // Any other reason would put an error page in the place of the document.
    const fail = (): Promise<void> =>
      session.tell("Fetch.failRequest", { requestId, errorReason: "Aborted" }, sessionId);
    if (paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined) {
      return this.#passesResponse(paused) ? pass() : fail();
    }
    const isOfServiceWorker = targets.kindOf(sessionId) === "service-worker";
    if (!(await this.#holds(request, paused, isOfServiceWorker))) {
      if (isOfServiceWorker) return pass();
      if (!(await this.#mayLeave(paused))) return fail();
      if (posture.rules.armed && paused.networkId && !isStaticFile(url))
        await serverCookies.rememberFor(paused.networkId, url).catch(noteGone);
      return pass(this.#headersWithCookies(paused));
    }
    const answer = posture.touched ? undefined : recordings.answerTo(request, true);
    if (!answer) log.held(request);
    if (!answer && !UNANSWERED.includes(resourceType)) {
      this.heldUnseen = true;
      if (resourceType !== "Image") log.awaited(request);
      if (this.#leaves(paused)) log.navigation(url, true);
    }
    // A service worker would queue a request that fails, and send it after the run.
    const { status, headers = [], body } = answer ?? (isOfServiceWorker ? { status: 400 } : {});
    if (!status) return fail();
    const responseHeaders = headers.map(([name, value]) => ({ name, value }));
    return session.tell("Fetch.fulfillRequest", { requestId, responseCode: status, responseHeaders, body }, sessionId);
  }

  async #holds(request: OutgoingRequest, paused: PausedRequest, isOfServiceWorker: boolean): Promise<boolean> {
    const { top, posture } = this.#with;
    const { rules, touched, returning } = posture;
    const holdsRead = this.#knownReads.isHeld(request, rules.holdsReads);
    if (rules.stores === "own" || !mustHoldBack(request, rules, holdsRead)) return false;
    if (isSocketOverHttp(request) && !rules.armed) return false;
    const key = `${request.method} ${request.url}`;
    if (isOfServiceWorker) return touched && becomesTrue(() => this.#ownRequests.has(key), PAGE_NOTICE_WAIT_MS);
    // A load may go by way of a form, as single sign-on does, and a document cannot be given from a recording.
    const isTop = paused.frameId === top.frameId;
    if (paused.resourceType === "Document") {
      if (isTop ? posture.reloading || !touched : !rules.armed && request.method === "GET") return false;
    }
    if (rules.stores === "copy" && !returning) return true;
    // While one document gives way to the next, both make requests.
    if (!this.#freshRequests) return false;
    if (rules.armed && (paused.resourceType === "Document" || !top.awaitsServer)) return true;
    return !(await becomesTrue(() => this.#freshRequests?.has(key) ?? false, PAGE_NOTICE_WAIT_MS));
  }

  #headersWithCookies({ request }: PausedRequest): Protocol.Fetch.HeaderEntry[] | undefined {
    const changes = this.#cookies.get(URL.parse(request.url)?.hostname ?? "");
    if (!changes) return undefined;
    const headers = new Map(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]));
    headers.set("cookie", withChanges(headers.get("cookie") ?? "", changes));
    return [...headers].map(([name, value]) => ({ name, value }));
  }

  #leaves({ resourceType, frameId }: PausedRequest): boolean {
    const { top, posture } = this.#with;
    return resourceType === "Document" && frameId === top.frameId && !posture.reloading;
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

  async #mayLeave(paused: PausedRequest): Promise<boolean> {
    const { log, posture } = this.#with;
    const { url, urlFragment = "" } = paused.request;
    if (!this.#leaves(paused) || !posture.touched) return true;
    if (!(await becomesTrue(() => this.#pageAskedToLeave || this.#frameHadInput, PAGE_NOTICE_WAIT_MS))) {
      this.#with.onUserNavigation(url + urlFragment);
      return false;
    }
    const { hold, armed, origins } = posture.rules;
    const held = (hold && armed) || !origins.includes(originOf(url));
    log.navigation(url, held);
    return !held;
  }
}

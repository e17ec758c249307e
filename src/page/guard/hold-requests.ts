/**
 * Holds requests back before they leave the page's script. The guard on the network can only fail a request, sees it
 * only after a service worker could queue it for later, and is gone if the debugger is.
 */
import type { Answer } from "../../core/guard/recordings.ts";
import { mayChangeData, type OutgoingRequest } from "../../core/guard/write-policy.ts";
import { intercept, notice, prototypeOf } from "../hook/intercept.ts";
import type { FirstLoad } from "./first-load.ts";
import type { GuardState } from "./guard-state.ts";
import { type HeldRequests, MADE_UP_BODY } from "./held-requests.ts";

interface Parts {
  guard: GuardState;
  held: HeldRequests;
  firstLoad: FirstLoad;
}

/** No such blob exists, so the request fails as it would with the network down. */
const FAILING_URL = "blob:held-back";
const BODYLESS_STATUSES = [204, 205, 304];

export function requestOf(method: unknown, address: unknown, body?: unknown): OutgoingRequest {
  const url = URL.parse(String(address), globalThis.document?.baseURI ?? location.href)?.href ?? "";
  const text = typeof body === "string" || body instanceof URLSearchParams ? String(body) : undefined;
  return { method: String(method).toUpperCase(), url, body: text, isEmpty: body === null || undefined };
}

/** Holds a request that has no answer for the page, and tells whether it did. */
export function holdsUnanswered(guard: GuardState, request: OutgoingRequest, isAwaited = false): boolean {
  if (!guard.holds(request)) {
    if (guard.isFirstLoad && mayChangeData(request)) guard.report({ kind: "passed", request });
    return false;
  }
  guard.report({ kind: "held", request });
  if (isAwaited) guard.report({ kind: "awaited", request });
  return true;
}

const bytesOf = ({ body }: Answer): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(body), (each) => each.charCodeAt(0));
const isMadeUp = ({ body }: Answer): boolean => body === btoa(MADE_UP_BODY);

function base64Of(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(String(reader.result ?? "").replace(/^.*,/s, ""));
  });
}

/** `await` calls `then` on a promise whose constructor is not `Promise`. Zone.js needs that constructor to be a real one. */
class WatchedPromise extends Promise<unknown> {}

/** Where a library has patched `then`, the promises that it returns are of the library's own class. */
const thenUnwatched = (promise: Promise<unknown>, ...handlers: unknown[]): Promise<unknown> =>
  Object.getPrototypeOf(promise).then.apply(promise, handlers);

/** A promise that tells when the page asks for its value. */
function watched<T>(promise: Promise<T>, onAwaited: () => void): Promise<T> {
  const then = (onValue?: (value: T) => unknown, onError?: (error: unknown) => unknown): Promise<unknown> => {
    if (onValue) onAwaited();
    return watched(thenUnwatched(promise, onValue, onError), onAwaited);
  };
  if (promise.constructor === Promise) Object.defineProperty(promise, "constructor", { value: WatchedPromise });
  // A library's `finally` may not call `then`.
  const atEnd = (onEnd?: () => void): Promise<T> => {
    onAwaited();
    return Object.getPrototypeOf(promise).finally.call(promise, onEnd);
  };
  // biome-ignore lint/suspicious/noThenProperty: it is a promise.
  return Object.defineProperties(promise, { then: { value: then }, finally: { value: atEnd } });
}

function guardFetch({ guard, held, firstLoad }: Parts): void {
  const { blob } = Response.prototype;

  function responseOf(answer: Answer, { url }: OutgoingRequest): Response {
    const response = new Response(BODYLESS_STATUSES.includes(answer.status) ? null : bytesOf(answer), answer);
    Object.defineProperty(response, "url", { value: url });
    if (!isMadeUp(answer)) return response;
    for (const name of ["text", "blob", "arrayBuffer", "bytes", "clone"])
      notice(response, name, () => held.noteTextRead());
    return Object.assign(response, { json: async () => held.madeUpValue() });
  }

  function decide(request: OutgoingRequest, headers: HeadersInit | undefined, proceed: () => unknown): unknown {
    if (guard.holds(request)) {
      const { promise, resolve, reject } = Promise.withResolvers<Response>();
      const fail = (): void => reject(new TypeError("Failed to fetch"));
      return watched(
        promise,
        held.hold(request, (answer) => resolve(responseOf(answer, request)), fail),
      );
    }
    if (guard.isOfAction) held.noteUse();
    const passing = guard.judged(proceed) as Promise<Response>;
    if (!firstLoad.minds(request)) return passing;
    const keep = (response: Response): (() => Promise<Answer>) | undefined => {
      const isStream = response.headers.get("content-type")?.includes("event-stream");
      if (response.status === 0 || isStream || !guard.isFirstLoad) return undefined;
      const copy = response.clone();
      return async () => ({
        status: copy.status,
        headers: [...copy.headers],
        body: await base64Of(await blob.call(copy)),
      });
    };
    const answered = Promise.withResolvers<ReturnType<typeof keep>>();
    firstLoad.follow(request, String([...new Headers(headers).values()]), answered.promise);
    return passing
      .then((response) => {
        answered.resolve(keep(response));
        return response;
      })
      .finally(() => answered.resolve(undefined));
  }

  const describe = (input: unknown, init: RequestInit | undefined, body?: unknown): OutgoingRequest =>
    input instanceof Request
      ? requestOf(init?.method ?? input.method, input.url, body)
      : requestOf(init?.method ?? "GET", input, body);

  intercept(globalThis, "fetch", (proceed, [input, options]) => {
    const init = options as RequestInit | undefined;
    const whole = input instanceof Request ? input : undefined;
    const go = (body: unknown): unknown =>
      decide(describe(input, init, body ?? (whole?.body ? undefined : null)), init?.headers ?? whole?.headers, proceed);
    // After a run, a retry is known by its body.
    const needsBody = guard.rules || guard.causes.current.ofRun === "remote";
    if (!needsBody || init?.body || !whole?.body || whole.bodyUsed) return go(init?.body);
    // Only its body tells a GraphQL query from a write, and that takes a task to read.
    const reading = whole.clone().text();
    let isAwaited = false;
    const decided = reading.then((body) => {
      const result = go(body) as Promise<unknown>;
      if (isAwaited) result.then(Boolean, Boolean);
      return new Promise((resolve, reject) => thenUnwatched(result, resolve, reject));
    });
    return watched(decided, () => {
      isAwaited = true;
    });
  });
  intercept(globalThis, "fetchLater", (proceed, [input, init]) =>
    holdsUnanswered(guard, describe(input, init as RequestInit | undefined)) ? { activated: false } : proceed(),
  );
}

async function readXhr(xhr: XMLHttpRequest): Promise<Answer> {
  const { status, response, responseType } = xhr;
  const headers = [...xhr.getAllResponseHeaders().matchAll(/^(.+?): (.*)$/gm)];
  const body = responseType === "json" ? JSON.stringify(response) : (response?.documentElement?.outerHTML ?? response);
  return {
    status,
    headers: headers.map(([, name = "", value = ""]) => [name, value]),
    body: await base64Of(new Blob([body])),
  };
}

/** What an `XMLHttpRequest` that got this answer would have. */
function answeredXhr(xhr: XMLHttpRequest, answer: Answer, url: string, held: HeldRequests): object {
  const headers = new Headers(answer.headers);
  const bytes = bytesOf(answer);
  const text = new TextDecoder().decode(bytes);
  let isRead = false;
  const readText = (): string => {
    if (!isRead && isMadeUp(answer)) held.noteTextRead();
    isRead = true;
    return text;
  };
  const readers: Record<string, () => unknown> = {
    json: () => (isMadeUp(answer) ? held.madeUpValue() : JSON.parse(text || "null")),
    arraybuffer: () => bytes.buffer,
    blob: () => new Blob([bytes], { type: headers.get("content-type") ?? "" }),
    document: () => new DOMParser().parseFromString(text, "text/html"),
  };
  return {
    readyState: XMLHttpRequest.DONE,
    status: answer.status,
    responseURL: url,
    get response() {
      return (readers[xhr.responseType] ?? readText)();
    },
    get responseText() {
      return readText();
    },
    getResponseHeader: (name: string) => headers.get(name),
    getAllResponseHeaders: () => [...headers].map(([name, value]) => `${name}: ${value}\r\n`).join(""),
  };
}

function guardXhr({ guard, held, firstLoad }: Parts): void {
  const { prototype } = XMLHttpRequest;
  const { open, addEventListener: listen } = prototype;
  const ANSWER_EVENTS = ["readystatechange", "load", "loadend"];
  const opened = new WeakMap<XMLHttpRequest, { args: unknown[]; headers: string; faked?: object }>();
  /** With a listener for the answer, or the function to call when one is added. */
  const listening = new WeakMap<XMLHttpRequest, true | (() => void)>();

  notice(prototype, "open", (xhr, args) => {
    for (const name of Object.keys(opened.get(xhr)?.faked ?? {})) Reflect.deleteProperty(xhr, name);
    opened.set(xhr, { args, headers: "" });
  });
  notice(prototype, "setRequestHeader", (xhr, [, value]) => {
    const state = opened.get(xhr);
    if (state) state.headers += ` ${value}`;
  });
  notice(EventTarget.prototype, "addEventListener", (xhr, [type]) => {
    if (!(xhr instanceof XMLHttpRequest && ANSWER_EVENTS.includes(String(type)))) return;
    const onAwaited = listening.get(xhr);
    if (typeof onAwaited === "function") onAwaited();
    listening.set(xhr, true);
  });

  intercept(prototype, "send", (proceed, [body], xhr) => {
    const state = opened.get(xhr) ?? { args: [], headers: "" };
    const [method = "POST", url = location.href, isAsync = true] = state.args;
    const request = requestOf(method, url, body ?? null);
    const fail = (): unknown => {
      open.call(xhr, "POST", FAILING_URL, Boolean(isAsync));
      return proceed();
    };
    if (!guard.holds(request)) {
      if (guard.isOfAction) held.noteUse();
      if (firstLoad.minds(request)) {
        const { promise, resolve } = Promise.withResolvers<(() => Promise<Answer>) | undefined>();
        const onChange = (): unknown =>
          xhr.readyState === xhr.DONE && resolve(xhr.status ? () => readXhr(xhr) : undefined);
        listen.call(xhr, "readystatechange", onChange, true);
        firstLoad.follow(request, state.headers, promise);
      }
      return proceed();
    }
    // One that blocks cannot wait. Before the first key, the guard on the network may have an answer for it.
    if (!isAsync)
      return guard.isOnCopy && !guard.followsKeys ? proceed() : holdsUnanswered(guard, request, true) && fail();
    const deliver = (answer: Answer): void => {
      state.faked = answeredXhr(xhr, answer, request.url, held);
      Object.defineProperties(xhr, Object.getOwnPropertyDescriptors(state.faked));
      for (const type of ANSWER_EVENTS) xhr.dispatchEvent(new ProgressEvent(type));
    };
    const onAwaited = held.hold(request, deliver, fail);
    if (listening.get(xhr) !== true) listening.set(xhr, onAwaited);
    // A handler may be assigned after `send`.
    queueMicrotask(() => {
      if (listening.get(xhr) === true || ANSWER_EVENTS.some((type) => Reflect.get(xhr, `on${type}`))) onAwaited();
    });
    return undefined;
  });
}

export function holdRequests(parts: Parts): void {
  guardFetch(parts);
  guardXhr(parts);
  intercept(
    prototypeOf("Navigator"),
    "sendBeacon",
    (proceed, [url, body]) => holdsUnanswered(parts.guard, requestOf("POST", url, body)) || proceed(),
  );
}

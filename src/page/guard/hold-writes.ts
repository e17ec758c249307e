/**
 * Holds writes back before they leave the page's script. The guard on the network sees no socket, sees a request only
 * after a service worker could queue it for later, and is gone if the debugger is.
 */

import { mustHoldBack, SOCKET_METHOD } from "../../core/guard/write-policy.ts";
import { intercept, prototypeOf } from "../hook/intercept.ts";
import type { GuardState } from "./guard-state.ts";

/** No such blob exists, so the request fails as it would with the network down. */
const FAILING_URL = "blob:held-back";

export function holdsBack(guard: GuardState, method: unknown, address: unknown, body?: unknown): boolean {
  if (!guard.rules) return false;
  const url = URL.parse(String(address), document.baseURI)?.href;
  if (!url) return false;
  const request = { method: String(method).toUpperCase(), url, body: typeof body === "string" ? body : undefined };
  if (!mustHoldBack(request, guard.rules)) return false;
  guard.report({ kind: "blocked-write", method: request.method, url });
  return true;
}

function guardFetch(guard: GuardState): void {
  const failure = (): Promise<never> => Promise.reject(new TypeError("Failed to fetch"));
  const addressOf = (input: unknown): unknown => (input instanceof Request ? input.url : input);
  const methodOf = (input: unknown, init: unknown): string =>
    (init as RequestInit | undefined)?.method ?? (input instanceof Request ? input.method : "GET");

  intercept(globalThis, "fetch", (proceed, [input, init]) => {
    if (!guard.rules) return proceed();
    const decide = (body: unknown): unknown =>
      holdsBack(guard, methodOf(input, init), addressOf(input), body) ? failure() : proceed();
    const body = (init as RequestInit | undefined)?.body;
    const bodyIsInRequest = !body && input instanceof Request && input.body && !input.bodyUsed;
    return bodyIsInRequest ? input.clone().text().then(decide) : decide(body);
  });
  intercept(globalThis, "fetchLater", (proceed, [input, init]) =>
    holdsBack(guard, methodOf(input, init), addressOf(input)) ? { activated: false } : proceed(),
  );
}

function guardXhr(guard: GuardState): void {
  const { open } = XMLHttpRequest.prototype;
  const opened = new WeakMap<XMLHttpRequest, unknown[]>();
  intercept(XMLHttpRequest.prototype, "open", (proceed, args, request) => {
    opened.set(request, args);
    return proceed();
  });
  intercept(XMLHttpRequest.prototype, "send", (proceed, [body], request) => {
    const [method = "GET", url, isAsync = true] = opened.get(request) ?? [];
    if (holdsBack(guard, method, url, body)) open.call(request, "POST", FAILING_URL, Boolean(isAsync));
    return proceed();
  });
}

function guardSockets(guard: GuardState): void {
  intercept(WebSocket.prototype, "send", (proceed, _, socket) => {
    if (socket.readyState !== WebSocket.OPEN) return proceed();
    // A frame that was added after the first key may have a socket open before it hears of the rules.
    return guard.whenTold(() => holdsBack(guard, SOCKET_METHOD, socket.url) || proceed());
  });
}

function noticeRisks(guard: GuardState): void {
  const mayQueue = (proceed: () => unknown): unknown => {
    if (guard.rules) guard.report({ kind: "risk", risk: "offline-queue" });
    return proceed();
  };
  intercept(prototypeOf("SyncManager"), "register", mayQueue);
  for (const change of ["add", "put", "delete", "clear"]) intercept(IDBObjectStore.prototype, change, mayQueue);
  if (typeof SharedWorker !== "function") return;
  globalThis.SharedWorker = new Proxy(SharedWorker, {
    construct(target, args, newTarget) {
      guard.report({ kind: "risk", risk: "shared-worker" });
      return Reflect.construct(target, args, newTarget);
    },
  });
}

export function holdWrites(guard: GuardState): void {
  guardFetch(guard);
  guardXhr(guard);
  guardSockets(guard);
  intercept(
    Navigator.prototype,
    "sendBeacon",
    (proceed, [url, body]) => holdsBack(guard, "POST", url, body) || proceed(),
  );
  noticeRisks(guard);
}

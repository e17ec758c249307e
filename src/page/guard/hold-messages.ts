/** Holds what the page says to a server, a peer or a worker that outlives it. No guard on the network sees these. */
import { isAllowedRequest, isHeartbeat, type OutgoingRequest, SOCKET_METHOD } from "../../core/guard/write-policy.ts";
import { intercept, interceptConstructor, interceptGetter, notice, prototypeOf } from "../hook/intercept.ts";
import type { GuardState } from "./guard-state.ts";

/** By interface, calls that leave work or a change with the browser, where it outlasts the document. */
const LASTING_CALLS = {
  SyncManager: ["register"],
  PeriodicSyncManager: ["register", "unregister"],
  BackgroundFetchManager: ["fetch"],
  PushManager: ["subscribe"],
  PushSubscription: ["unsubscribe"],
  ServiceWorkerRegistration: ["unregister", "showNotification"],
  CredentialsContainer: ["create", "store", "preventSilentAccess"],
};

/** Messages before the first key pass on every load: a socket's greeting cannot be answered from a recording. */
function holdsMessage(guard: GuardState, url: string, data: unknown, isHeard = true): boolean {
  const text = typeof data === "string" ? data : undefined;
  const request: OutgoingRequest = { method: SOCKET_METHOD, url, body: text };
  if (guard.isFirstLoad) guard.report({ kind: "passed", request: { ...request, body: undefined } });
  const { rules } = guard;
  if (rules ? !guard.followsKeys || isAllowedRequest(request, rules) : !guard.holds(request)) return false;
  guard.report({ kind: "held", request: { ...request, body: undefined } });
  if (!guard.isOfAction || isHeartbeat(request)) return true;
  if (text !== undefined) guard.remember(request);
  if (isHeard) guard.report({ kind: "awaited", request: { ...request, body: undefined } });
  return true;
}

function guardSockets(guard: GuardState): void {
  const heard = new WeakSet<object>();
  notice(EventTarget.prototype, "addEventListener", (target, [type]) => {
    if (type === "message" && target instanceof WebSocket) heard.add(target);
  });
  intercept(WebSocket.prototype, "send", (proceed, [data], socket) => {
    const isHeard = guard.isLate || heard.has(socket) || socket.onmessage !== null;
    return socket.readyState === WebSocket.OPEN && holdsMessage(guard, socket.url, data, isHeard)
      ? undefined
      : proceed();
  });
  intercept(prototypeOf("RTCDataChannel") as RTCDataChannel | undefined, "send", (proceed, [data], { label }) =>
    holdsMessage(guard, `ws://data-channel/${encodeURIComponent(label)}`, data) ? undefined : proceed(),
  );
}

/** `WebSocketStream` and WebTransport take messages through streams, so the page gets streams of ours. */
function guardStreams(guard: GuardState): void {
  const gates = new WeakMap<WritableStream, WritableStream>();
  const gate = (stream: unknown, url = "ws://web-transport/"): WritableStream => {
    const real = stream as WritableStream;
    const known = gates.get(real);
    if (known) return known;
    const writer = real.getWriter();
    const gated = new WritableStream({
      write: (chunk) => (holdsMessage(guard, url, chunk) ? undefined : write.call(writer, chunk)),
      close: () => writer.close(),
      abort: (reason) => writer.abort(reason),
    });
    gates.set(real, gated);
    return gated;
  };
  const { write } = WritableStreamDefaultWriter.prototype;
  interceptGetter(prototypeOf("WebSocketStream"), "opened", async (proceed, _, socket) => {
    const opened = (await proceed()) as { writable: WritableStream };
    return { ...opened, writable: gate(opened.writable, Reflect.get(socket, "url")) };
  });
  for (const owner of ["WebTransportDatagramDuplexStream", "WebTransportBidirectionalStream"]) {
    interceptGetter(prototypeOf(owner), "writable", (proceed) => gate(proceed()));
  }
  intercept(prototypeOf("WebTransportDatagramDuplexStream"), "createWritable", (proceed) => gate(proceed()));
  intercept(prototypeOf("WebTransport"), "createUnidirectionalStream", async (proceed) => gate(await proceed()));
  if (!guard.isLate) return;

  // A stream that is older than the guard may lead anywhere.
  const local = new WeakSet<object>();
  const mark = (made: unknown): object => {
    local.add(made as object);
    return made as object;
  };
  interceptConstructor("WritableStream", (construct) => mark(construct()));
  for (const kind of ["Transform", "Compression", "Decompression", "TextEncoder", "TextDecoder"]) {
    interceptGetter(prototypeOf(`${kind}Stream`), "writable", (proceed) => mark(proceed()));
  }
  intercept(WritableStream.prototype, "getWriter", (proceed, _, stream) =>
    local.has(stream) ? mark(proceed()) : proceed(),
  );
  intercept(WritableStreamDefaultWriter.prototype, "write", (proceed, [chunk], writer) =>
    !local.has(writer) && holdsMessage(guard, "ws://stream/", chunk) ? Promise.resolve() : proceed(),
  );
}

/** A service worker and a shared worker use the real stores and the real network, for every tab. */
function guardWorkers(guard: GuardState): void {
  intercept(prototypeOf("ServiceWorker"), "postMessage", (proceed) => {
    const isHeld = guard.rules?.keepsServiceWorker ? guard.followsKeys : guard.isolates;
    return isHeld ? guard.reportHeldChange("Service worker", true) : proceed();
  });
  intercept(prototypeOf("ServiceWorkerContainer"), "register", (proceed) => {
    guard.noteConnection();
    return guard.followsKeys ? guard.holdChange("Service worker", false) : proceed();
  });
  if (self.origin !== "null") {
    navigator.serviceWorker?.addEventListener("message", () => {
      if (guard.isFirstLoad) guard.report({ kind: "connected", to: "service-worker" });
    });
  }
  for (const [owner, methods] of Object.entries(LASTING_CALLS)) {
    for (const method of methods) {
      intercept(prototypeOf(owner), method, (proceed) => {
        if (!guard.isolates) return proceed();
        // A page may wait for these as it starts, and they resolve to nothing that it needs.
        const isNeeded = /^(fetch|subscribe|create)$/.test(method);
        return isNeeded ? guard.holdChange(owner) : Promise.resolve(guard.reportHeldChange(owner));
      });
    }
  }
  // A dedicated worker may store what it is told.
  notice(prototypeOf("Worker"), "postMessage", () => guard.overlay.noteChange());
  if (!guard.isLate) return;

  const local = new WeakSet<object>();
  interceptConstructor("MessageChannel", (construct) => {
    const channel = construct() as MessageChannel;
    local.add(channel.port1).add(channel.port2);
    return channel;
  });
  let hasSharedWorker = false;
  intercept(MessagePort.prototype, "postMessage", (proceed, [data], port) => {
    hasSharedWorker = guard.rules?.hasSharedWorker ?? hasSharedWorker;
    // Frameworks schedule their work by empty messages to themselves.
    const isHeld = hasSharedWorker && !local.has(port) && data !== null && data !== undefined && guard.followsKeys;
    return isHeld ? guard.reportHeldChange("Shared worker", true) : proceed();
  });
}

export function holdMessages(guard: GuardState): void {
  guardSockets(guard);
  guardStreams(guard);
  guardWorkers(guard);
}

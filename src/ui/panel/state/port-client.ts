import browser, { type Runtime } from "webextension-polyfill";
import {
  CLIENT_PORT,
  type Client,
  type Command,
  type Replies,
  type WorkerEvent,
} from "../../../core/protocol/commands.ts";
import type { PortMessage, PortRequest } from "../../../core/protocol/port-messages.ts";

/** Long enough not to spin while the extension is being updated. */
const RECONNECT_MS = 250;

/** The worker, as an extension page sees it. A worker that stops is started again, and subscriptions go on. */
export function connectToWorker(): Client {
  const listeners = new Set<(event: WorkerEvent) => void>();
  const unanswered = new Map<number, { resolve(reply: unknown): void; reject(error: Error): void }>();
  let lastId = 0;
  let port: Runtime.Port | undefined;

  function receive(message: PortMessage): void {
    if ("event" in message) {
      for (const listener of [...listeners]) listener(message.event);
      return;
    }
    const request = unanswered.get(message.id);
    unanswered.delete(message.id);
    if (message.error === undefined) request?.resolve(message.reply);
    else request?.reject(new Error(message.error));
  }

  function connected(): Runtime.Port {
    if (port) return port;
    port = browser.runtime.connect({ name: CLIENT_PORT });
    port.onMessage.addListener((message) => receive(message as PortMessage));
    port.onDisconnect.addListener(() => {
      port = undefined;
      for (const { reject } of unanswered.values()) reject(new Error("The extension restarted. Try again."));
      unanswered.clear();
      if (listeners.size > 0) setTimeout(connected, RECONNECT_MS);
    });
    return port;
  }

  return {
    send<C extends Command>(command: C): Promise<Replies[C["command"]]> {
      return new Promise((resolve, reject) => {
        const request: PortRequest = { id: ++lastId, command };
        connected().postMessage(request);
        unanswered.set(request.id, { resolve, reject });
      });
    },
    subscribe(listener): () => void {
      listeners.add(listener);
      connected();
      return () => listeners.delete(listener);
    },
  };
}

import browser from "webextension-polyfill";
import { CLIENT_PORT, type Client, NODE_BINDING } from "../core/protocol/commands.ts";
import type { PortMessage, PortRequest } from "../core/protocol/port-messages.ts";
import { messageOf } from "../core/trace/message-of.ts";

/** Opens the service to the extension's own pages, and to whoever holds the worker's DevTools session. */
export function serveClients(service: Client): void {
  Object.assign(globalThis, { tabwitness: { send: service.send } });
  service.subscribe((event) => Reflect.get(globalThis, NODE_BINDING)?.(JSON.stringify(event)));

  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== CLIENT_PORT) return;
    // A content script shares its process with the page, so it is trusted no more than the page is.
    if (!port.sender?.url?.startsWith(browser.runtime.getURL("/"))) return port.disconnect();
    let connected = true;
    const post = (message: PortMessage): void => {
      if (connected) port.postMessage(message);
    };
    const unsubscribe = service.subscribe((event) => post({ event }));
    port.onDisconnect.addListener(() => {
      connected = false;
      unsubscribe();
    });
    port.onMessage.addListener((message) => {
      const { id, command } = message as PortRequest;
      service
        .send(command)
        .then((reply) => post({ id, reply }))
        .catch((error) => post({ id, error: messageOf(error) }));
    });
  });
}

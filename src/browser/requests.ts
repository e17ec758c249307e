import type { DebuggerSession } from "./debugger-session.ts";

/** Requests whose answer may change the page. Pictures and fonts do not, and streams never end. */
const AWAITED_TYPES = new Set(["Document", "XHR", "Fetch", "Script", "Stylesheet"]);

/** Counts the requests that began after the last input and are still under way. */
export class RequestsInFlight {
  readonly #ids = new Set<string>();

  constructor(session: DebuggerSession) {
    session.on("Network.requestWillBeSent", ({ requestId, type }) => {
      if (type && AWAITED_TYPES.has(type)) this.#ids.add(requestId);
    });
    session.on("Network.responseReceived", ({ requestId, response }) => {
      if (response.mimeType === "text/event-stream") this.#ids.delete(requestId);
    });
    session.on("Network.loadingFinished", ({ requestId }) => this.#ids.delete(requestId));
    session.on("Network.loadingFailed", ({ requestId }) => this.#ids.delete(requestId));
  }

  get count(): number {
    return this.#ids.size;
  }

  forget(): void {
    this.#ids.clear();
  }
}

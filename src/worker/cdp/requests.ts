import type { DebuggerSession } from "./debugger-session.ts";

/** Requests whose answer may change the page, as a lightbox's picture does. Streams never end. */
const AWAITED_TYPES = new Set(["Document", "XHR", "Fetch", "Script", "Stylesheet", "Image"]);

/** Counts the requests that began after the last input and are still under way. */
export class RequestsInFlight {
  /** By request id. */
  readonly #types = new Map<string, string>();

  constructor(session: DebuggerSession) {
    session.on("Network.requestWillBeSent", ({ requestId, type, loaderId }) => {
      // A worker's script has no loader. The end of a shared worker's is never reported to the page.
      const isWorkerScript = type === "Script" && loaderId === "";
      if (type && AWAITED_TYPES.has(type) && !isWorkerScript) this.#types.set(requestId, type);
    });
    session.on("Network.responseReceived", ({ requestId, response }) => {
      if (response.mimeType === "text/event-stream") this.#types.delete(requestId);
    });
    session.on("Network.loadingFinished", ({ requestId }) => this.#types.delete(requestId));
    session.on("Network.loadingFailed", ({ requestId }) => this.#types.delete(requestId));
  }

  get count(): number {
    return this.#types.size;
  }

  get hasScript(): boolean {
    return [...this.#types.values()].includes("Script");
  }

  forget(): void {
    this.#types.clear();
  }
}

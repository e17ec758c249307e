import type { DebuggerSession } from "./debugger-session.ts";

/** Requests whose answer may change the page, as a lightbox's picture does. Streams never end. */
const AWAITED_TYPES = new Set(["Document", "XHR", "Fetch", "Script", "Stylesheet", "Image"]);

interface Request {
  type: string;
  /** Of a script's GET: its address, without the query. */
  address?: string;
  /** That address had answered since the last input, or its last poll is sent again. */
  isPoll: boolean;
  /** It began before the last input. */
  isOld?: true;
}

/** Counts the requests that began after the last input and are still under way. */
export class RequestsInFlight {
  /** By request id. */
  readonly #requests = new Map<string, Request>();
  /** The addresses that have answered since the last input. */
  readonly #answered = new Set<string | undefined>();
  /** By address: the whole URL. */
  readonly #lastPolls = new Map<string | undefined, string>();
  /** The addresses whose polls have outlasted a whole wait. */
  readonly #longPolls = new Set<string | undefined>();

  constructor(session: DebuggerSession) {
    session.on("Network.requestWillBeSent", ({ requestId, type, loaderId, request }) => {
      // A worker's script has no loader. The end of a shared worker's is never reported to the page.
      const isWorkerScript = type === "Script" && loaderId === "";
      if (!type || !AWAITED_TYPES.has(type) || isWorkerScript) return;
      const isRead = request.method === "GET" && (type === "XHR" || type === "Fetch");
      const address = isRead ? request.url.split("?")[0] : undefined;
      const isPoll = isRead && (this.#answered.has(address) || this.#lastPolls.get(address) === request.url);
      if (isPoll) this.#lastPolls.set(address, request.url);
      this.#requests.set(requestId, { type, address, isPoll });
    });
    session.on("Network.responseReceived", ({ requestId, response }) => {
      this.#answered.add(this.#requests.get(requestId)?.address);
      if (response.mimeType === "text/event-stream") this.#requests.delete(requestId);
    });
    session.on("Network.loadingFinished", ({ requestId }) => this.#requests.delete(requestId));
    session.on("Network.loadingFailed", ({ requestId }) => this.#requests.delete(requestId));
  }

  get count(): number {
    return this.#awaited.length;
  }

  get polls(): number {
    return this.#awaited.filter(({ isPoll }) => isPoll).length;
  }

  get hasScript(): boolean {
    return this.#awaited.some(({ type }) => type === "Script");
  }

  /** The polls under way have outlasted a whole wait. Polls of their addresses are not counted from now on. */
  giveUpOnPolls(): void {
    for (const { isPoll, address } of this.#awaited) if (isPoll) this.#longPolls.add(address);
  }

  /** A poll that is under way is kept, since its answer makes the next request a poll too. */
  forget(): void {
    for (const [id, request] of this.#requests) {
      if (request.isPoll) request.isOld = true;
      else this.#requests.delete(id);
    }
    this.#answered.clear();
  }

  get #awaited(): Request[] {
    return [...this.#requests.values()].filter(
      ({ isOld, isPoll, address }) => !isOld && !(isPoll && this.#longPolls.has(address)),
    );
  }
}

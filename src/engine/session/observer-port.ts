import type { Call, ObserverApi, PersonStep, Reply } from "../../core/protocol/observer.ts";

/** The worker's end of one document's observer. */
export class ObserverPort {
  readonly documentId: string | undefined;
  readonly frameId: number;
  closed = false;
  readonly #port: chrome.runtime.Port;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #calls = 0;

  constructor(port: chrome.runtime.Port, onPersonStep: (step: PersonStep) => void, onClose: () => void) {
    this.#port = port;
    this.documentId = port.sender?.documentId;
    this.frameId = port.sender?.frameId ?? 0;
    port.onMessage.addListener((message: Reply | PersonStep) => {
      if ("final" in message) return onPersonStep(message);
      this.#waiting.get(message.id)?.(message);
      this.#waiting.delete(message.id);
    });
    port.onDisconnect.addListener(() => {
      // Reading it tells the browser that a page entering the back/forward cache is no surprise.
      void chrome.runtime.lastError;
      this.#end();
      onClose();
    });
  }

  /** Resolves to nothing if the document goes away first. */
  call<M extends keyof ObserverApi>(
    method: M,
    ...args: Parameters<ObserverApi[M]>
  ): Promise<ReturnType<ObserverApi[M]> | undefined> {
    if (this.closed) return Promise.resolve(undefined);
    const id = this.#calls++;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ value, error }) =>
        error === undefined ? resolve((value ?? undefined) as ReturnType<ObserverApi[M]>) : reject(new Error(error)),
      );
      this.#port.postMessage({ id, method, args } satisfies Call);
    });
  }

  close(): void {
    if (!this.closed) this.#port.disconnect();
    this.#end();
  }

  #end(): void {
    this.closed = true;
    for (const [id, answer] of this.#waiting) answer({ id });
    this.#waiting.clear();
  }
}

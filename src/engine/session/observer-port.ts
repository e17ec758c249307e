import type { ObserverApi, PersonStep, Reply } from "../../core/protocol/observer.ts";
import type { ObserverChannel } from "../driver/tab-access.ts";

/** The worker's end of one document's observer. */
export class ObserverPort {
  readonly documentId: string | undefined;
  readonly frameId: number;
  closed = false;
  /** Hears what the document has made of a secret that was typed into it. */
  onSecret: ((form: string) => void) | undefined;
  readonly #channel: ObserverChannel;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #calls = 0;

  constructor(channel: ObserverChannel, onPersonStep: (step: PersonStep) => void, onClose: () => void) {
    this.#channel = channel;
    this.documentId = channel.documentId;
    this.frameId = channel.frameId;
    channel.listen(
      (message) => {
        if ("final" in message) return onPersonStep(message);
        if ("secret" in message) return this.onSecret?.(message.secret);
        this.#waiting.get(message.id)?.(message);
        this.#waiting.delete(message.id);
      },
      () => {
        this.#end();
        onClose();
      },
    );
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
      this.#channel.send({ id, method, args });
    });
  }

  close(): void {
    if (!this.closed) this.#channel.close();
    this.#end();
  }

  #end(): void {
    this.closed = true;
    for (const [id, answer] of this.#waiting) answer({ id });
    this.#waiting.clear();
  }
}

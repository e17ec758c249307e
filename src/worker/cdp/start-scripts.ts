import type { DebuggerSession, SessionId } from "./debugger-session.ts";
import type { Targets } from "./targets.ts";

export interface StartScript {
  /** A file of the extension. */
  file: string;
  /** An isolated world's name. Without one it runs in the page's own. */
  world?: string;
  /** Hears what the script passes to `tabwitnessBinding`. */
  onMessage?(payload: string, sessionId: SessionId): void;
}

/** Scripts that run in every frame of the tab before the page's own, and in the documents that are already there. */
export class StartScripts {
  readonly #session: DebuggerSession;
  readonly #targets: Targets;
  readonly #identifiers: string[] = [];
  #withdrawn = false;

  constructor(session: DebuggerSession, targets: Targets) {
    this.#session = session;
    this.#targets = targets;
  }

  async add({ file, world, onMessage }: StartScript): Promise<void> {
    const session = this.#session;
    const name = `tabwitness${crypto.randomUUID().replaceAll("-", "")}`;
    const code = await (await fetch(chrome.runtime.getURL(file))).text();
    // The function keeps the file's names, and the binding, off the page's global object. Pages often have a
    // `URL` or a `Request` of their own, so it also keeps the browser's.
    const source = `((tabwitnessBinding, { URL, Request }) => { delete this.${name}; ${code}\n})(this.${name}, this)`;
    session.on(
      "Runtime.bindingCalled",
      (call, sessionId) => call.name === name && onMessage?.(call.payload, sessionId),
    );

    this.#targets.onEach(({ kind, sessionId }) => {
      if (kind !== "page" || this.#withdrawn) return [];
      const bound = onMessage && session.send("Runtime.addBinding", { name, executionContextName: world }, sessionId);
      const added = session
        .send("Page.addScriptToEvaluateOnNewDocument", { source, worldName: world, runImmediately: true }, sessionId)
        .then(({ identifier }) => sessionId === undefined && this.#identifiers.push(identifier));
      return bound ? [bound, added] : [added];
    });
  }

  /** Leaves the documents to come as they would be without us. */
  async withdraw(): Promise<void> {
    this.#withdrawn = true;
    await Promise.all(
      this.#identifiers.map((identifier) =>
        this.#session.tell("Page.removeScriptToEvaluateOnNewDocument", { identifier }),
      ),
    );
  }
}

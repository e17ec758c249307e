import browser from "webextension-polyfill";
import { RunEnd } from "../../engine/driver/run-end.ts";
import { noteGone, settlesWithin } from "../../engine/driver/waiting.ts";
import type { DebuggerSession, SessionId } from "./debugger-session.ts";
import { CHILD_WAIT_MS, type Target, type Targets } from "./targets.ts";

/** A frame's main world, or a worker. */
export interface Realm {
  sessionId: SessionId;
  contextId: number;
}

export interface StartScript {
  /** A file of the extension. */
  file: string;
  /** An isolated world's name. Without one it runs in the page's own. */
  world?: string;
  /** It runs in dedicated workers too. */
  inWorkers?: boolean;
  /** Hears what the script passes to `tabwitnessBinding`. */
  onMessage?(payload: string, realm: Realm): void;
}

/** A frame in another process may hang, and must not hold up the run. */
export const unlessHung = (sessionId: SessionId, work: Promise<unknown>): Promise<unknown> =>
  sessionId === undefined ? work : settlesWithin(CHILD_WAIT_MS, work);

/** Scripts that run in every frame of the tab before the page's own, and in the documents that are already there. */
export class StartScripts {
  readonly #session: DebuggerSession;
  readonly #targets: Targets;
  readonly #identifiers: string[] = [];
  readonly #epilogues = new Map<SessionId, Promise<string | undefined>>();
  readonly #workerSources: ((isLate: string) => string)[] = [];
  readonly #end: (reason: RunEnd) => void;
  #epilogue = "";
  #withdrawn = false;

  constructor(session: DebuggerSession, targets: Targets, end: (reason: RunEnd) => void) {
    this.#session = session;
    this.#targets = targets;
    this.#end = end;
    session.on("Debugger.paused", ({ data }, sessionId) => {
      // A script with no address is one that another debugger evaluates.
      void (data?.url ? this.#runInWorker(sessionId, false) : session.tell("Debugger.resume", {}, sessionId));
    });
  }

  async add({ file, world, inWorkers, onMessage }: StartScript): Promise<void> {
    const session = this.#session;
    const name = `tabwitness${crypto.randomUUID().replaceAll("-", "")}`;
    const code = await (await fetch(browser.runtime.getURL(file))).text();
    // The function keeps the file's names, and the binding, off the page's global object.
    const sourceWith = (isLate: string): string =>
      `((tabwitnessBinding, tabwitnessIsLate) => { delete this.${name}; ${code}\n})(this.${name}, ${isLate})`;
    session.on("Runtime.bindingCalled", (call, sessionId) => {
      if (call.name === name) onMessage?.(call.payload, { sessionId, contextId: call.executionContextId });
    });

    if (inWorkers) this.#workerSources.push(sourceWith);

    const run = async ({ kind, sessionId }: Target): Promise<unknown> => {
      if (kind === "worker") return undefined;
      const script = {
        source: sourceWith('document.readyState !== "loading"'),
        worldName: world,
        runImmediately: true,
      };
      const { identifier } = await session.send("Page.addScriptToEvaluateOnNewDocument", script, sessionId);
      return sessionId === undefined && this.#identifiers.push(identifier);
    };
    this.#targets.onEach((target) => {
      if (this.#withdrawn || !(target.kind === "page" || (inWorkers && target.kind === "worker"))) return [];
      const binding = { name, executionContextName: world };
      return [...(onMessage ? [session.send("Runtime.addBinding", binding, target.sessionId)] : []), run(target)];
    });
  }

  /** Call this after the last `add`, and before the targets start. */
  addEpilogue(source: string): void {
    this.#epilogue = source;
    this.#targets.onEach(({ kind, sessionId, isNew }) => {
      if (this.#withdrawn || kind === "service-worker") return [];
      if (kind === "page") return [this.#replaceEpilogue(sessionId, isNew)];
      if (!isNew) return [this.#runInWorker(sessionId, true)];
      // A worker that waits to start has no global functions yet, so it is stopped again at its first script.
      const breakpoint = { instrumentation: "beforeScriptExecution" } as const;
      return [
        this.#session.send("Debugger.enable", {}, sessionId),
        this.#session.send("Debugger.setInstrumentationBreakpoint", breakpoint, sessionId),
      ];
    });
  }

  /** Changes the script that runs after the others in each new document and worker. */
  async setEpilogue(source: string): Promise<void> {
    if (source === this.#epilogue || this.#withdrawn) return;
    this.#epilogue = source;
    await Promise.all(this.#targets.ofKind("page").map((each) => unlessHung(each, this.#replaceEpilogue(each, false))));
  }

  /** Leaves the documents to come as they would be without us. */
  async withdraw(): Promise<void> {
    this.#withdrawn = true;
    const identifiers = [...this.#identifiers, await this.#epilogues.get(undefined)];
    await Promise.all(identifiers.map((identifier) => this.#remove(identifier, undefined)));
  }

  async #runInWorker(sessionId: SessionId, isLate: boolean): Promise<void> {
    const sources = this.#workerSources.map((sourceWith) => sourceWith(String(isLate)));
    const expression = [...sources, isLate ? "" : this.#epilogue].join(";");
    const run = this.#session.send("Runtime.evaluate", { expression, disableBreaks: true }, sessionId);
    const failure = (await run.catch(noteGone))?.exceptionDetails;
    if (failure)
      this.#end(new RunEnd("error", `A worker of the page could not be guarded: ${failure.exception?.description}`));
    else await this.#session.tell("Debugger.disable", undefined, sessionId);
  }

  async #replaceEpilogue(sessionId: SessionId, runImmediately: boolean): Promise<void> {
    const earlier = this.#epilogues.get(sessionId);
    const added = this.#session
      .send("Page.addScriptToEvaluateOnNewDocument", { source: this.#epilogue, runImmediately }, sessionId)
      .then(({ identifier }) => identifier, noteGone);
    this.#epilogues.set(sessionId, added);
    await Promise.all([added, this.#remove(await earlier, sessionId)]);
  }

  async #remove(identifier: string | undefined, sessionId: SessionId): Promise<void> {
    if (identifier) await this.#session.tell("Page.removeScriptToEvaluateOnNewDocument", { identifier }, sessionId);
  }
}

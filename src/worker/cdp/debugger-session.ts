import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping.js";
import { noteGone } from "../../engine/driver/waiting.ts";
import { despiteSrcdocFragments } from "./srcdoc-frames.ts";

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

/** An out-of-process frame or a worker. `undefined` is the tab itself. */
export type SessionId = string | undefined;

/** The DevTools protocol on one tab, with types. */
export class DebuggerSession {
  readonly tabId: number;
  /** Aborted on detach, with Chrome's `DetachReason` if it was not ours. */
  readonly detached: AbortSignal;
  readonly #detach = new AbortController();
  readonly #listeners = new Map<string, ((params: never, sessionId: SessionId) => void)[]>();

  static async attach(tabId: number): Promise<DebuggerSession> {
    await despiteSrcdocFragments(tabId, () => chrome.debugger.attach({ tabId }, "1.3"));
    return new DebuggerSession(tabId);
  }

  private constructor(tabId: number) {
    this.tabId = tabId;
    this.detached = this.#detach.signal;
    const onEvent = (source: chrome.debugger.DebuggerSession, method: string, params?: object): void => {
      if (source.tabId !== tabId) return;
      for (const listener of this.#listeners.get(method) ?? []) listener(params as never, source.sessionId);
    };
    const onDetach = (source: chrome.debugger.Debuggee, reason: string): void => {
      if (source.tabId === tabId) this.#detach.abort(reason);
    };
    chrome.debugger.onEvent.addListener(onEvent);
    chrome.debugger.onDetach.addListener(onDetach);
    this.detached.addEventListener("abort", () => {
      chrome.debugger.onEvent.removeListener(onEvent);
      chrome.debugger.onDetach.removeListener(onDetach);
    });
  }

  send<M extends keyof Commands>(
    method: M,
    params?: Commands[M]["paramsType"][0],
    sessionId?: SessionId,
  ): Promise<Commands[M]["returnType"]> {
    const { tabId } = this;
    const reply = despiteSrcdocFragments(tabId, () =>
      chrome.debugger.sendCommand({ tabId, sessionId }, method, { ...params }),
    );
    return reply as Promise<Commands[M]["returnType"]>;
  }

  /** Sends a command whose target may have gone, and whose reply is not needed. Never rejects. */
  async tell<M extends keyof Commands>(
    method: M,
    params?: Commands[M]["paramsType"][0],
    sessionId?: SessionId,
  ): Promise<void> {
    await this.send(method, params, sessionId).catch(noteGone);
  }

  on<E extends keyof Events>(event: E, listener: (params: Events[E][0], sessionId: SessionId) => void): void {
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), listener]);
  }

  async detach(): Promise<void> {
    if (this.detached.aborted) return;
    this.#detach.abort();
    await chrome.debugger.detach({ tabId: this.tabId }).catch(noteGone);
  }
}

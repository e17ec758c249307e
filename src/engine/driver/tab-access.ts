import type { Call, PersonStep, Reply, SecretForm } from "../../core/protocol/observer.ts";

/** The connection that an observer opens from its document. */
export interface ObserverChannel {
  documentId: string | undefined;
  /** 0 for the top frame. */
  frameId: number;
  send(call: Call): void;
  /** `onClose` is called when the other end closes, as when its document goes away. */
  listen(onMessage: (message: Reply | PersonStep | SecretForm) => void, onClose: () => void): void;
  close(): void;
}

/** What an extension can do with a tab and no debugger. Driven runs and Watch both use it. */
export interface TabAccess {
  /** Runs one of our scripts in every frame, or in the frame with this id. Resolves to the ids of those documents. */
  inject(script: "hook" | "observer" | "axe", frames: "all" | number): Promise<(string | undefined)[]>;
  /** Calls the function in the top document's own world. Resolves to nothing if that has gone. */
  evaluate<A>(func: (argument: A) => unknown, argument: A): Promise<unknown>;
  onObserver(listener: (channel: ObserverChannel) => void, until: AbortSignal): void;
  /** A JPEG as a data URL. Nothing if the tab is not on show, or if `isOutdated` by the time the browser allows one. */
  capture(isOutdated: () => boolean): Promise<string | undefined>;
}

/** A "from here" run leaves its page running. What its keys set off is followed past each wait, so that it stays held. */
import { intercept, interceptConstructor, notice, prototypeOf } from "../hook/intercept.ts";
import type { GuardState } from "./guard-state.ts";

const { addEventListener: listen, removeEventListener: unlisten } = EventTarget.prototype;

const BODY_READERS = ["json", "text", "blob", "arrayBuffer", "bytes", "formData"];

/** Goes in before the guard on requests, which must hand the page its own promise for one that is held. */
export function followAnswers(guard: GuardState): void {
  const follow = (owner: object, name: string): void =>
    intercept(owner, name, (proceed) => {
      const resume = guard.continuation();
      return resume ? (proceed() as Promise<unknown>).finally(resume) : proceed();
    });
  follow(globalThis, "fetch");
  for (const { prototype } of [Request, Response]) for (const name of BODY_READERS) follow(prototype, name);
}

export function followCallbacks(guard: GuardState): void {
  function followEvents<Target>(target: Target, types: string[]): Target {
    const resume = guard.continuation();
    if (!resume) return target;
    for (const type of types) listen.call(target, type, resume, true);
    // An XHR may be used again, for the user's own work.
    listen.call(target, "loadend", () => unlisten.call(target, "readystatechange", resume, true));
    return target;
  }
  interceptConstructor("XMLHttpRequest", (construct) => followEvents(construct(), ["readystatechange"]));
  interceptConstructor("WebSocket", (construct) => followEvents(construct(), ["open"]));
  intercept(IDBDatabase.prototype, "transaction", (proceed) => followEvents(proceed(), ["success", "complete"]));

  for (const [owner, name] of Object.entries({ Scheduler: "postTask", LockManager: "request" })) {
    intercept(prototypeOf(owner), name, (proceed, args) => {
      const resume = guard.continuation();
      const at = args.findIndex((each) => typeof each === "function");
      if (!resume || at < 0) return proceed();
      const callback = args[at] as (...given: unknown[]) => unknown;
      return proceed(
        args.with(at, (...given: unknown[]) => {
          resume();
          return callback(...given);
        }),
      );
    });
  }

  // React runs its effects on a message to itself. Its port may be older than the guard, so one of ours goes just ahead.
  const { port1, port2 } = new MessageChannel();
  const goAhead = port2.postMessage.bind(port2, null);
  const resumes: (() => void)[] = [];
  port1.onmessage = () => resumes.shift()?.();
  notice(MessagePort.prototype, "postMessage", () => {
    const resume = !guard.rules && guard.continuation();
    if (!resume) return;
    resumes.push(resume);
    goAhead();
  });
}

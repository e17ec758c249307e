/** After a "from here" run there is no guard on the network. These hold the writes that only it saw. */
import { intercept, interceptConstructor, interceptGetter, prototypeOf } from "../hook/intercept.ts";
import type { GuardState } from "./guard-state.ts";
import { requestOf } from "./hold-requests.ts";

/** Options of a request that take one of a few words. A page seldom sets both. */
const UNSET_OPTIONS = ["duplex", "referrerPolicy"];
/** No such option has this value, so `fetch` rejects with a `TypeError`, as it does with the network down. */
const REFUSED = "held-back";
const UNKNOWN_ADDRESS = "http://unknown.invalid/";
/** The only key of a message that wraps another. */
const ENVELOPE = "tabwitness.ofRun";

/**
 * A `fetch` that the page put aside before the guard came cannot be wrapped. But it looks for each option that it was
 * not given on the prototype of those that it was, and can be refused there. It does not show its address.
 */
export function holdOlderFetch(guard: GuardState): void {
  const holds = (method: unknown, url: string, body: unknown): boolean =>
    !guard.isJudged && !guard.rules && typeof method === "string" && guard.holds(requestOf(method, url, body));

  interceptConstructor("Request", (construct, [, init]) => {
    const request = guard.judged(construct) as Request;
    const isHeld = holds(request.method, request.url, (init as RequestInit | undefined)?.body);
    return isHeld ? guard.judged(() => construct([request, { signal: AbortSignal.abort() }])) : request;
  });
  for (const name of UNSET_OPTIONS) {
    Reflect.defineProperty(Object.prototype, name, {
      configurable: true,
      get(this: RequestInit) {
        return holds(this.method, UNKNOWN_ADDRESS, this.body) ? REFUSED : undefined;
      },
      set(this: object, value: unknown) {
        Reflect.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }
}

/**
 * A message that follows from the run's keys goes in an envelope, which the guard at the other end opens. The worker
 * then holds its own writes. To drop the message would leave a worker that writes nothing out of step with its page.
 */
export function followMessages(guard: GuardState): void {
  const unguarded = new WeakSet<object>();
  interceptConstructor("Worker", (construct) => {
    const worker = construct();
    if (!guard.rules) unguarded.add(worker);
    return worker;
  });
  for (const owner of ["Worker", "MessagePort"]) {
    intercept(prototypeOf(owner), "postMessage", (proceed, [data, ...rest], target) => {
      // Frameworks schedule their work by empty messages to themselves.
      const isEmpty = owner === "MessagePort" && (data === null || data === undefined);
      if (guard.rules || isEmpty || !guard.followsKeys) return proceed();
      if (!unguarded.has(target)) return proceed([{ [ENVELOPE]: data }, ...rest]);
      return guard.causes.current.ofRun === "direct" ? undefined : proceed();
    });
  }
  interceptGetter(MessageEvent.prototype, "data", (proceed, _, { target, eventPhase, source }) => {
    const data = proceed();
    const isOfRun = typeof data === "object" && data !== null && Object.hasOwn(data, ENVELOPE);
    const isFromOwner =
      typeof document === "undefined"
        ? target === self || target instanceof MessagePort
        : source === parent && parent !== window;
    if (eventPhase && (isOfRun || isFromOwner)) guard.noteMessage(isOfRun);
    return isOfRun ? Reflect.get(data, ENVELOPE) : data;
  });
}

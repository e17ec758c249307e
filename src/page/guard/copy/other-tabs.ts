/** Cuts the page off from the origin's other tabs: channels and locks get private names, and shared workers stand-ins. */
import { COPY_PREFIX } from "../../../core/guard/page-rules.ts";
import { intercept, interceptConstructor, interceptGetter, prototypeOf } from "../../hook/intercept.ts";
import type { GuardState } from "../guard-state.ts";

/** A dedicated worker whose name begins with this stands in for a shared one. */
const SHARED_PREFIX = `${COPY_PREFIX}shared/`;

const publicName = (name: string): string => (name.startsWith(COPY_PREFIX) ? name.slice(name.indexOf("/") + 1) : name);

function renameChannels(guard: GuardState, privateName: (name: unknown) => string): void {
  const isPrivate = new WeakSet<object>();
  interceptConstructor("BroadcastChannel", (construct, [name]) => {
    guard.noteConnection();
    if (!guard.isOnCopy) return construct();
    const channel = construct([privateName(name)]);
    isPrivate.add(channel);
    return channel;
  });
  intercept(BroadcastChannel.prototype, "postMessage", (proceed, _, channel) =>
    guard.isolates && !isPrivate.has(channel) ? guard.reportHeldChange("BroadcastChannel") : proceed(),
  );
  for (const owner of ["BroadcastChannel", "Lock"]) {
    interceptGetter(prototypeOf(owner), "name", (proceed) => publicName(proceed() as string));
  }
}

function renameLocks(guard: GuardState, privateName: (name: unknown) => string): void {
  intercept(prototypeOf("LockManager"), "request", (proceed, [name, ...rest]) => {
    guard.noteConnection();
    return guard.isolates ? proceed([privateName(name), ...rest]) : proceed();
  });
  intercept(prototypeOf("LockManager"), "query", async (proceed) => {
    const snapshot = (await proceed()) as LockManagerSnapshot;
    const own = (locks: LockInfo[] = []): LockInfo[] =>
      locks.flatMap(({ name = "", ...lock }) =>
        name.startsWith(privateName("")) ? { ...lock, name: publicName(name) } : [],
      );
    return guard.isOnCopy ? { held: own(snapshot.held), pending: own(snapshot.pending) } : snapshot;
  });
}

function replaceSharedWorkers(guard: GuardState): void {
  const workers = new Map<string, Worker>();
  interceptConstructor("SharedWorker", (construct, [address, options]) => {
    guard.noteConnection();
    if (!guard.isolates) return construct();
    const { name = "", ...rest } = typeof options === "string" ? { name: options } : ((options ?? {}) as WorkerOptions);
    const key = `${URL.parse(String(address), document.baseURI)} ${name}`;
    const worker = workers.get(key) ?? new Worker(address as string, { ...rest, name: SHARED_PREFIX + name });
    workers.set(key, worker);
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(null, [port2]);
    const standIn = Object.setPrototypeOf(new EventTarget(), SharedWorker.prototype);
    return Object.defineProperties(standIn, { port: { value: port1 }, onerror: { value: null, writable: true } });
  });
}

/** Runs in a stand-in, and turns each message from the page into the `connect` event of a shared worker. */
function actAsSharedWorker(): void {
  Object.defineProperties(self, {
    name: { value: publicName(self.name), writable: true },
    onconnect: { value: null, writable: true, enumerable: true },
    SharedWorkerGlobalScope: { value: self.constructor },
  });
  addEventListener("connect", (event) => Reflect.get(self, "onconnect")?.call(self, event));
  addEventListener("message", (event) => {
    event.stopImmediatePropagation();
    dispatchEvent(new MessageEvent("connect", { ports: [...event.ports], source: event.ports[0] }));
  });
}

export function isolateFromOtherTabs(guard: GuardState): void {
  const privateName = (name: unknown): string => `${COPY_PREFIX}${guard.rules?.run}-${guard.rules?.load}/${name}`;
  renameChannels(guard, privateName);
  renameLocks(guard, privateName);
  if (typeof document === "undefined") {
    if (self.name.startsWith(SHARED_PREFIX)) actAsSharedWorker();
    return;
  }
  replaceSharedWorkers(guard);
  interceptGetter(globalThis, "opener", (proceed) => (guard.isolates ? null : proceed()));
  // The page's own buckets are real, and the changes to what is in them are held.
  const buckets = prototypeOf("StorageBucketManager");
  intercept(buckets, "delete", (proceed) => (guard.isolates ? guard.holdChange("Storage bucket") : proceed()));
  intercept(buckets, "keys", async (proceed) =>
    ((await proceed()) as string[]).filter((name) => !name.startsWith(COPY_PREFIX)),
  );
}

/** Opens the page's databases on the copy, and holds changes to any that are not on it. */
import { COPY_PREFIX } from "../../../core/guard/page-rules.ts";
import { intercept, interceptGetter } from "../../hook/intercept.ts";
import type { GuardState } from "../guard-state.ts";
import { copiedConnections, copyDatabases, type Databases, listDatabases, open, remove } from "./databases.ts";
import type { Places } from "./places.ts";

const EVENTS = ["success", "error", "upgradeneeded", "blocked"];
const UNFINISHED = { readyState: "pending", result: undefined, error: null, transaction: null, source: null };

/** A request that the page has at once, while the real one can be made only later, or never. */
function standIn(guard: GuardState, prototype: object, begin: () => Promise<IDBRequest | undefined>): IDBRequest {
  const request: IDBRequest = Object.setPrototypeOf(new EventTarget(), prototype);
  let real: object = UNFINISHED;
  for (const name of Object.keys(UNFINISHED))
    Object.defineProperty(request, name, { get: () => Reflect.get(real, name) });
  for (const type of EVENTS) {
    Object.defineProperty(request, `on${type}`, { value: null, writable: true });
    request.addEventListener(type, (event) => Reflect.get(request, `on${type}`)?.call(request, event));
  }
  const resume = guard.continuation();
  const forward = (event: Event): void => {
    resume?.();
    const Kind = event instanceof IDBVersionChangeEvent ? IDBVersionChangeEvent : Event;
    if (!request.dispatchEvent(new Kind(event.type, event))) event.preventDefault();
  };
  const fail = (error: DOMException): void => {
    real = { ...UNFINISHED, readyState: "done", error };
    request.dispatchEvent(new Event("error", { cancelable: true }));
  };
  begin()
    .then((made) => {
      if (!made) return guard.pending();
      real = made;
      for (const type of EVENTS) made.addEventListener(type, forward);
      return undefined;
    })
    .catch(fail);
  return request;
}

function holdChanges(guard: GuardState): void {
  const heldIn = new WeakSet<IDBTransaction>();
  function holdIn(transaction: IDBTransaction, proceed: () => unknown): unknown {
    if (!guard.isolates) return proceed();
    if (copiedConnections.has(transaction.db)) {
      guard.overlay.noteChange();
      return proceed();
    }
    heldIn.add(transaction);
    guard.reportHeldChange("IndexedDB", true);
    return standIn(guard, IDBRequest.prototype, async () => undefined);
  }
  for (const name of ["add", "put", "delete", "clear"]) {
    intercept(IDBObjectStore.prototype, name, (proceed, _, store) => holdIn(store.transaction, proceed));
  }
  for (const name of ["update", "delete"]) {
    intercept(IDBCursor.prototype, name, (proceed, _, { request }) =>
      holdIn(request.transaction as IDBTransaction, proceed),
    );
  }
  // A transaction whose changes were held completes, and the page must not take that for a save.
  intercept(IDBDatabase.prototype, "transaction", (proceed) => {
    const transaction = proceed() as IDBTransaction;
    transaction.addEventListener("complete", (event) => {
      if (!heldIn.has(transaction)) return;
      event.stopImmediatePropagation();
      guard.failLater(() => transaction.dispatchEvent(new Event("abort")));
    });
    return transaction;
  });
}

export function copyIndexedDb(guard: GuardState, places: Places): void {
  /** The page's own storage buckets are not copied. */
  async function copyOf(factory: IDBFactory): Promise<Databases | undefined> {
    if (factory !== indexedDB) return undefined;
    return (await places.working("indexedDB", (from, to) => copyDatabases(from.databases, to.databases)))?.databases;
  }

  async function openAside(factory: IDBFactory, name: string, version?: number): Promise<IDBRequest | undefined> {
    const copy = await copyOf(factory);
    if (copy) {
      const opening = open.call(copy.factory, copy.prefix + name, version);
      for (const type of ["upgradeneeded", "success"])
        opening.addEventListener(type, () => copiedConnections.add(opening.result));
      return opening;
    }
    // Opening creates a database that is missing, and upgrades one that is older.
    const known = (await listDatabases({ factory, prefix: "" })).find((each) => each.name === name);
    if (known?.version && known.version >= (version ?? 0)) return open.call(factory, name, version);
    return guard.reportHeldChange("IndexedDB", true);
  }

  async function deleteAside(factory: IDBFactory, name: string): Promise<IDBRequest | undefined> {
    const copy = await copyOf(factory);
    return copy ? remove.call(copy.factory, copy.prefix + name) : guard.reportHeldChange("IndexedDB", true);
  }

  for (const [method, aside] of Object.entries({ open: openAside, deleteDatabase: deleteAside })) {
    intercept(IDBFactory.prototype, method, (proceed, [name, version], factory) => {
      guard.noteConnection();
      if (!guard.isolates || self.origin === "null") return proceed();
      return standIn(guard, IDBOpenDBRequest.prototype, () =>
        aside(factory, String(name), version as number | undefined),
      );
    });
  }
  intercept(IDBFactory.prototype, "databases", async (_, __, factory) =>
    listDatabases((await copyOf(factory)) ?? { factory, prefix: "" }),
  );
  interceptGetter(IDBDatabase.prototype, "name", (proceed) => {
    const name = proceed() as string;
    return name.startsWith(COPY_PREFIX) ? name.slice(name.indexOf("/") + 1) : name;
  });
  holdChanges(guard);
}

/** Gives the page a copy of the Cache API's storage, and holds changes to any cache that is not on it. */
import { intercept } from "../../hook/intercept.ts";
import type { GuardState } from "../guard-state.ts";
import type { Place, Places } from "./places.ts";

export function copyCaches(guard: GuardState, places: Places): void {
  if (typeof CacheStorage === "undefined") return;
  const real = { ...Object.getOwnPropertyDescriptors(CacheStorage.prototype) };
  const { open, keys, has } = CacheStorage.prototype;
  const { put } = Cache.prototype;
  const copied = new WeakSet<object>();

  async function copyAll({ caches: from }: Place, { caches: to }: Place): Promise<void> {
    // In order, since `caches.match` looks in the oldest first.
    for (const name of await keys.call(from)) {
      const [source, copy] = await Promise.all([open.call(from, name), open.call(to, name)]);
      const copyEntry = async (request: Request): Promise<void> => {
        const response = await source.match(request);
        if (response) await put.call(copy, request, response);
      };
      await Promise.all((await source.keys()).map(copyEntry));
    }
  }

  async function callAside(storage: CacheStorage, method: string, args: unknown[]): Promise<unknown> {
    const copy = storage === caches ? (await places.working("caches", copyAll))?.caches : undefined;
    const changes = method === "delete" || (method === "open" && !copy && !(await has.call(storage, String(args[0]))));
    if (changes && !copy) return guard.holdChange("Cache API");
    const result = await Reflect.apply(Reflect.get(real, method).value, copy ?? storage, args);
    if (copy && method === "open") copied.add(result as Cache);
    return result;
  }

  for (const method of ["open", "match", "has", "keys", "delete"]) {
    intercept(CacheStorage.prototype, method, (proceed, args, storage) => {
      guard.noteConnection();
      return guard.isolates ? callAside(storage, method, args) : proceed();
    });
  }
  for (const method of ["put", "add", "addAll", "delete"]) {
    intercept(Cache.prototype, method, (proceed, _, cache) => {
      guard.overlay.noteChange();
      return guard.isolates && !copied.has(cache) ? guard.holdChange("Cache API") : proceed();
    });
  }
}

/** Gives the page a local and a session storage whose changes go to the overlay. */
import { COPY_PREFIX } from "../../../core/guard/page-rules.ts";
import { intercept, interceptConstructor, interceptGetter } from "../../hook/intercept.ts";
import type { GuardState } from "../guard-state.ts";
import type { Tokens } from "../tokens.ts";
import { getItem, keysOf, realStorage, removeItem, setItem } from "./overlay.ts";

const writeReal = (storage: Storage, name: string, value: string | null): void =>
  value === null ? removeItem.call(storage, name) : setItem.call(storage, name, value);

/** One of the two storages, as the page sees it. */
class StorageView {
  readonly area: "local" | "session";
  readonly real: Storage;
  /** Stands in for the real object, whose named properties cannot be intercepted. */
  readonly proxy: Storage;
  readonly #guard: GuardState;
  readonly #tokens: Tokens;
  /** The real entries as they should be, where the page may have kept the real object. */
  #expected: Map<string, string | null> | undefined;

  constructor(area: "local" | "session", real: Storage, guard: GuardState, tokens: Tokens) {
    this.area = area;
    this.real = real;
    this.#guard = guard;
    this.#tokens = tokens;
    const isItem = (target: object, name: string | symbol): name is string =>
      typeof name === "string" && !(name in target) && this.get(name) !== null;
    const set = (target: object, name: string | symbol, value: unknown): boolean => {
      if (typeof name !== "string") return Reflect.set(target, name, value);
      this.set(name, String(value));
      return true;
    };
    this.proxy = new Proxy<Storage>(Object.create(Storage.prototype), {
      get: (target, name, self) => (isItem(target, name) ? this.get(name) : Reflect.get(target, name, self)),
      set,
      defineProperty: (target, name, { value }) => set(target, name, value),
      deleteProperty: (target, name) => {
        if (isItem(target, name)) this.set(name, null);
        return true;
      },
      has: (target, name) => name in target || isItem(target, name),
      ownKeys: () => this.keys(),
      getOwnPropertyDescriptor: (target, name) =>
        isItem(target, name)
          ? { value: this.get(name), writable: true, enumerable: true, configurable: true }
          : undefined,
    });
  }

  get(name: string): string | null {
    const changed = this.#guard.overlay.get(this.area, name);
    return changed === undefined ? getItem.call(this.real, name) : changed;
  }

  keys(): string[] {
    const changes = this.#guard.overlay.changes(this.area);
    const names = new Set([...this.#realKeys(), ...changes.keys()]);
    return [...names].filter((name) => changes.get(name) !== null);
  }

  set(name: string, value: string | null): void {
    const { overlay, isolates, isFirstLoad } = this.#guard;
    const old = this.get(name);
    if (old === value) return;
    const renewsToken = value !== null && this.#tokens.noteChange(name, old, this.#guard.followsKeys);
    if (isolates) overlay.set(this.area, name, value);
    if (isFirstLoad) overlay.pin("before", this.area, name, old);
    if (renewsToken && isolates) {
      for (const layer of ["before", "others"] as const) overlay.pin(layer, this.area, name, value, true);
    }
    if (isolates && !renewsToken) return;
    writeReal(this.real, name, value);
    this.expect(name, value);
  }

  /** A change to the real storage that is not of our making. */
  expect(name: string | null, value: string | null): void {
    if (name === null) this.#expected?.clear();
    else this.#expected?.set(name, value);
  }

  remember(): void {
    this.#expected ??= new Map(this.#realKeys().map((name) => [name, getItem.call(this.real, name)]));
  }

  restore(): void {
    const expected = this.#expected;
    this.#expected = undefined;
    if (!expected) return;
    for (const name of new Set([...this.#realKeys(), ...expected.keys()])) {
      const value = expected.get(name) ?? null;
      if (getItem.call(this.real, name) !== value) writeReal(this.real, name, value);
    }
  }

  #realKeys(): string[] {
    return keysOf(this.real).filter((name) => !name.startsWith(COPY_PREFIX));
  }
}

/** A page that is older than the guard may assign to a property of the real storage. That can only be undone. */
export interface WebStorageUndo {
  remember(): void;
  restore(): void;
}

function tellOfChanges(guard: GuardState, views: StorageView[]): void {
  const withArea = (event: StorageEvent, view?: StorageView): Event =>
    Object.defineProperty(event, "storageArea", { value: view?.proxy });
  const onStorage = (event: StorageEvent): void => {
    const { isTrusted, storageArea, key, oldValue, newValue, url } = event;
    const view = views.find(({ real }) => real === storageArea);
    if (!isTrusted || !view) return;
    if (key?.startsWith(COPY_PREFIX)) {
      event.stopImmediatePropagation();
      const change = guard.overlay.changeAt(key, newValue);
      if (!change) return;
      const changed = views.find(({ area }) => area === change.area);
      const old = guard.overlay.changeAt(key, oldValue) ?? {
        value: changed && getItem.call(changed.real, change.name),
      };
      const init = { key: change.name, oldValue: old.value, newValue: change.value, url };
      dispatchEvent(withArea(new StorageEvent("storage", init), changed));
    } else if (guard.isOnCopy) {
      event.stopImmediatePropagation();
      if (key !== null) guard.overlay.pin("others", view.area, key, oldValue);
    } else {
      view.expect(key, newValue);
      withArea(event, view);
    }
  };
  addEventListener("storage", onStorage, true);
  // The browser accepts only a real storage as an event's area.
  interceptConstructor("StorageEvent", (construct, [type, options]) => {
    const init = options as StorageEventInit | undefined;
    const view = views.find(({ proxy }) => proxy === init?.storageArea);
    return view ? withArea(construct([type, { ...init, storageArea: view.real }]) as StorageEvent, view) : construct();
  });
}

export function copyWebStorage(guard: GuardState, tokens: Tokens): WebStorageUndo[] {
  const views = (["local", "session"] as const).flatMap((area) => {
    const real = realStorage(`${area}Storage`);
    return real ? new StorageView(area, real, guard, tokens) : [];
  });
  if (views.length === 0) return views;
  const viewOf = (storage: unknown): StorageView | undefined =>
    views.find(({ real, proxy }) => storage === proxy || storage === real);
  const methods: Record<string, (view: StorageView, first: unknown, second: unknown) => unknown> = {
    getItem: (view, name) => view.get(String(name)),
    setItem: (view, name, value) => view.set(String(name), String(value)),
    removeItem: (view, name) => view.set(String(name), null),
    key: (view, index) => view.keys()[Number(index)] ?? null,
    clear(view) {
      for (const name of view.keys()) view.set(name, null);
    },
  };
  for (const [name, method] of Object.entries(methods)) {
    intercept(Storage.prototype, name, (proceed, [first, second], storage) => {
      const view = viewOf(storage);
      return view ? method(view, first, second) : proceed();
    });
  }
  interceptGetter(Storage.prototype, "length", (proceed, _, storage) => viewOf(storage)?.keys().length ?? proceed());
  for (const { area, proxy } of views) interceptGetter(globalThis, `${area}Storage`, () => proxy);
  tellOfChanges(guard, views);
  return views;
}

/**
 * Where a run's changes to web storage and cookies are kept: in the tab's session storage, under names of our own.
 * That can be read at once, by each frame of the origin and by the next document, and by no other tab.
 */
import { COPY_PREFIX, type PageRules } from "../../../core/guard/page-rules.ts";

export type Area = "local" | "session" | "cookie";
/** `load`: this load's changes. `others`: values from before another tab changed them. `before`: from before the first load did. */
export type Layer = "load" | "others" | "before";

/** A sandboxed document has no storage and throws when asked for it. A worker has none. */
export function realStorage(name: "localStorage" | "sessionStorage"): Storage | undefined {
  try {
    return globalThis[name];
  } catch {
    return undefined;
  }
}

export const { getItem, setItem, removeItem, key: keyAt } = globalThis.Storage?.prototype ?? ({} as Storage);
const lengthOf = globalThis.Storage && Object.getOwnPropertyDescriptor(Storage.prototype, "length")?.get;
const { parse, stringify } = JSON;

/** Not by `Array.from`, which the page may have redefined. */
export const keysOf = (storage: Storage): string[] =>
  [...Array(lengthOf?.call(storage) ?? 0).keys()].map((index) => keyAt.call(storage, index) ?? "");

export class Overlay {
  #storage = realStorage("sessionStorage");
  /** What session storage has no room for. */
  readonly #overflow = new Map<string, string>();
  readonly #rules: () => PageRules | null;

  constructor(rules: () => PageRules | null) {
    this.#rules = rules;
  }

  /** A key has made the page store something since the last fresh load, which a later document might send. */
  get hasChangeByKey(): boolean {
    return this.#read(this.#prefix("load", "changed")) !== undefined;
  }

  noteChange(): void {
    if (this.#rules()?.armed && !this.hasChangeByKey) this.#write(this.#prefix("load", "changed"), "");
  }

  /** `null` if it was removed, and nothing if it is unchanged. */
  get(area: Area, name: string): string | null | undefined {
    for (const layer of this.#layers) {
      const value = this.#read(this.#prefix(layer, area) + name);
      if (value !== undefined) return value;
    }
    return undefined;
  }

  changes(area: Area): Map<string, string | null> {
    const keys = [...(this.#storage ? keysOf(this.#storage) : []), ...this.#overflow.keys()];
    const entries = this.#layers.toReversed().flatMap((layer) => {
      const prefix = this.#prefix(layer, area);
      const own = keys.filter((key) => key.startsWith(prefix));
      return own.map((key) => [key.slice(prefix.length), this.#read(key) ?? null] as const);
    });
    return new Map(entries);
  }

  set(area: Area, name: string, value: string | null): void {
    this.#write(this.#prefix("load", area) + name, value);
    this.noteChange();
  }

  /** Keeps the value that a name had before the real one changed, unless an earlier one is kept. */
  pin(layer: Exclude<Layer, "load">, area: Area, name: string, value: string | null, replaces = false): void {
    const key = this.#prefix(layer, area) + name;
    if (replaces || this.#read(key) === undefined) this.#write(key, value);
  }

  /** The change that another frame of this tab made by writing this key of session storage, if it was one. */
  changeAt(key: string, stored: string | null): { area: Area; name: string; value: string | null } | undefined {
    const area = (["local", "session"] as const).find((each) => key.startsWith(this.#prefix("load", each)));
    if (!area || stored === null) return undefined;
    return { area, name: key.slice(this.#prefix("load", area).length), value: parse(stored) };
  }

  /** Removes what earlier loads and runs left in this tab. */
  sweep(): void {
    const live = (["load", "others", "before"] as const).map((layer) => this.#prefix(layer, "").slice(0, -1));
    this.#remove((key) => !live.some((prefix) => key.startsWith(prefix)));
  }

  /** With `isLeaving`, what the document still writes goes nowhere. */
  discard(isLeaving: boolean): void {
    this.#remove(() => true);
    this.#overflow.clear();
    if (isLeaving) this.#storage = undefined;
  }

  get #layers(): Layer[] {
    const rules = this.#rules();
    if (!rules || rules.stores === "own") return [];
    return rules.rewinds ? ["load", "before", "others"] : ["load", "others"];
  }

  #prefix(layer: Layer, area: string): string {
    const rules = this.#rules();
    return `${COPY_PREFIX}${rules?.run}:${layer === "load" ? rules?.load : layer}:${area}:`;
  }

  #read(key: string): string | null | undefined {
    const stored = this.#overflow.get(key) ?? (this.#storage && getItem.call(this.#storage, key));
    return stored ? parse(stored) : undefined;
  }

  #write(key: string, value: string | null): void {
    if (!this.#rules()) return;
    try {
      setItem.call(this.#storage, key, stringify(value));
      this.#overflow.delete(key);
    } catch {
      this.#overflow.set(key, stringify(value));
    }
  }

  #remove(isStale: (key: string) => boolean): void {
    for (const key of this.#storage ? keysOf(this.#storage) : []) {
      if (key.startsWith(COPY_PREFIX) && isStale(key)) removeItem.call(this.#storage, key);
    }
  }
}

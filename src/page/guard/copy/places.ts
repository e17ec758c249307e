/**
 * Where copies of IndexedDB, caches and private files are kept. The first use of a kind of store copies it from the
 * real one to the run's master, and the first use in each load copies that to the load's own place.
 */
import { COPY_PREFIX, MAX_COPIED_MB, type PageRules } from "../../../core/guard/page-rules.ts";
import type { GuardState } from "../guard-state.ts";
import { type Databases, deleteDatabase, namesIn, openDatabase } from "./databases.ts";

export interface Place {
  databases: Databases;
  caches?: CacheStorage;
  getDirectory?(): Promise<FileSystemDirectoryHandle>;
}

/** https://wicg.github.io/storage-buckets/ */
interface Buckets {
  open(
    name: string,
    options: { expires: number },
  ): Promise<Required<Omit<Place, "databases">> & { indexedDB: IDBFactory }>;
  keys(): Promise<string[]>;
  delete(name: string): Promise<void>;
}

/** As `navigator.storage.estimate` names them. */
export type StoreKind = "indexedDB" | "caches" | "fileSystem";

/** A copy that a killed browser leaves behind is removed after this long. */
const LIFETIME_MS = 24 * 60 * 60 * 1_000;
/** An empty database of this name, with the kind after it, says that the kind has been copied to the place. */
const COPIED_MARK = `${COPY_PREFIX}done-`;

export class Places {
  readonly #guard: GuardState;
  /** Only secure contexts have buckets, caches and private files. Elsewhere copied databases get longer names. */
  readonly #buckets: Partial<Buckets>;
  readonly #lock = navigator.locks?.request.bind(navigator.locks);
  readonly #estimate = navigator.storage?.estimate.bind(navigator.storage);
  readonly #getDirectory = navigator.storage?.getDirectory.bind(navigator.storage);
  readonly #working = new Map<StoreKind, Promise<Place | undefined>>();

  constructor(guard: GuardState) {
    this.#guard = guard;
    const buckets: Buckets | undefined =
      self.origin === "null" || self.origin === "file://" ? undefined : Reflect.get(navigator, "storageBuckets");
    this.#buckets = {
      open: buckets?.open.bind(buckets),
      keys: buckets?.keys.bind(buckets),
      delete: buckets?.delete.bind(buckets),
    };
  }

  /** This load's copy of one kind of store, or nothing if it cannot be made. */
  working(kind: StoreKind, copy: (from: Place, to: Place) => Promise<unknown>): Promise<Place | undefined> {
    const { rules } = this.#guard;
    if (rules?.stores !== "copy") return Promise.resolve(undefined);
    const made =
      this.#working.get(kind) ??
      this.#make(kind, copy, rules).catch(() => void this.#guard.report({ kind: "uncopied", store: kind }));
    if (!this.#working.has(kind)) this.#guard.busyWith(made);
    this.#working.set(kind, made);
    return made;
  }

  /** Removes the run's places, all or but for those in use, and what runs of long ago left. */
  async sweep(rules: PageRules, keepsCurrent: boolean): Promise<void> {
    const kept: string[] = keepsCurrent ? this.#namesFor(rules) : [];
    const isStale = (name: string): boolean => {
      const run = name.slice(COPY_PREFIX.length);
      if (!name.startsWith(COPY_PREFIX) || kept.includes(name.split("/")[0] ?? "")) return false;
      return run.startsWith(rules.run) || Number.parseInt(run, 10) < Date.now() - LIFETIME_MS;
    };
    const real = { factory: indexedDB, prefix: "" };
    const { keys } = this.#buckets;
    const remove = (name: string): Promise<unknown> => this.#buckets.delete?.(name) ?? deleteDatabase(real, name);
    await Promise.all((await (keys?.() ?? namesIn(real, true))).filter(isStale).map((name) => remove(name)));
  }

  #namesFor({ run, load }: PageRules): [master: string, working: string] {
    return [`${COPY_PREFIX}${run}-master`, `${COPY_PREFIX}${run}-${load}`];
  }

  async #open(name: string): Promise<Place> {
    const bucket = await this.#buckets.open?.(name, { expires: Date.now() + LIFETIME_MS });
    if (!bucket) return { databases: { factory: indexedDB, prefix: `${name}/` } };
    const { indexedDB: factory, caches } = bucket;
    return { databases: { factory, prefix: "" }, caches, getDirectory: () => bucket.getDirectory() };
  }

  async #make(kind: StoreKind, copy: (from: Place, to: Place) => Promise<unknown>, rules: PageRules): Promise<Place> {
    const [masterName, workingName] = this.#namesFor(rules);
    const [master, working] = await Promise.all([this.#open(masterName), this.#open(workingName)]);
    const real = {
      databases: { factory: indexedDB, prefix: "" },
      caches: globalThis.caches,
      getDirectory: this.#getDirectory,
    };
    const fill = async (place: Place, work: () => Promise<unknown>): Promise<void> => {
      if ((await namesIn(place.databases, true)).includes(COPIED_MARK + kind)) return;
      await work();
      (await openDatabase(place.databases, COPIED_MARK + kind)).close();
    };
    const fillBoth = (): Promise<void> =>
      fill(working, async () => {
        await fill(master, () => this.#checkSize(kind).then(() => copy(real, master)));
        await copy(master, working);
        // The last load's place is in nobody's way, so this is not waited for.
        this.sweep(rules, true).catch(console.debug);
      });
    // The frames and workers of a page may all ask at once.
    await (this.#buckets.open ? this.#lock(workingName + kind, fillBoth) : fillBoth());
    return working;
  }

  async #checkSize(kind: StoreKind): Promise<void> {
    const estimate = this.#buckets.open && (await this.#estimate?.());
    const bytes = Reflect.get(estimate ?? {}, "usageDetails")?.[kind] ?? 0;
    if (bytes > MAX_COPIED_MB * 2 ** 20) throw new RangeError("The store is too large to copy.");
  }
}

/** Reads and copies IndexedDB databases, by the browser's own methods and not those that the page is given. */
import { COPY_PREFIX } from "../../../core/guard/page-rules.ts";

/** The databases of a factory whose names begin with a prefix. */
export interface Databases {
  factory: IDBFactory;
  prefix: string;
}

/** Copying this many takes several seconds, on every load. */
const MAX_RECORDS = 50_000;

export const { open, deleteDatabase: remove, databases: list } = IDBFactory.prototype;

/** Open connections to copied databases. The page may change these, and no others. */
export const copiedConnections = new Set<IDBDatabase>();

const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function listDatabases({ factory, prefix }: Databases, withOurs = false): Promise<IDBDatabaseInfo[]> {
  return (await list.call(factory))
    .flatMap(({ name = "", version }) => (name.startsWith(prefix) ? { name: name.slice(prefix.length), version } : []))
    .filter(({ name }) => withOurs || !name.startsWith(COPY_PREFIX));
}

export const namesIn = async (databases: Databases, withOurs = false): Promise<string[]> =>
  (await listDatabases(databases, withOurs)).map(({ name = "" }) => name);

export const openDatabase = ({ factory, prefix }: Databases, name: string): Promise<IDBDatabase> =>
  resultOf(open.call(factory, prefix + name));

export const deleteDatabase = ({ factory, prefix }: Databases, name: string): Promise<unknown> =>
  resultOf(remove.call(factory, prefix + name));

/** Resolves to the function that makes the same store in another database. */
async function readStore(store: IDBObjectStore): Promise<(database: IDBDatabase) => void> {
  const { name, keyPath, autoIncrement } = store;
  const indexes = [...store.indexNames].map((each) => store.index(each));
  const [keys, values] = await Promise.all([
    resultOf(store.getAllKeys(null, MAX_RECORDS + 1)),
    resultOf(store.getAll(null, MAX_RECORDS + 1)),
  ]);
  if (keys.length > MAX_RECORDS) throw new RangeError("The store is too large to copy.");
  return (database) => {
    const copy = database.createObjectStore(name, { keyPath, autoIncrement });
    for (const index of indexes) copy.createIndex(index.name, index.keyPath, index);
    for (const at of values.keys()) copy.put(values[at], keyPath === null ? keys[at] : undefined);
  };
}

async function copyDatabase(from: Databases, to: Databases, name: string): Promise<void> {
  const source = await openDatabase(from, name);
  const names = [...source.objectStoreNames];
  const reading = names.length > 0 ? source.transaction(names) : undefined;
  // It closes once the reading is done.
  source.close();
  const makers = await Promise.all(names.flatMap((each) => (reading ? readStore(reading.objectStore(each)) : [])));
  const opening = open.call(to.factory, to.prefix + name, source.version);
  opening.onupgradeneeded = () => {
    copiedConnections.add(opening.result);
    for (const make of makers) make(opening.result);
  };
  (await resultOf(opening)).close();
}

export async function copyDatabases(from: Databases, to: Databases): Promise<void> {
  await Promise.all((await namesIn(from)).map((name) => copyDatabase(from, to, name)));
}

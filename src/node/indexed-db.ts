/** The IndexedDB part of a Playwright storage state, which `storageState({ indexedDB: true })` saves. */

import { z } from "zod";

const keyPaths = { keyPath: z.string().optional(), keyPathArray: z.array(z.string()).optional() };

/** What JSON cannot hold is under `keyEncoded` and `valueEncoded`. */
const recordSchema = z
  .object({ key: z.unknown(), keyEncoded: z.unknown(), value: z.unknown(), valueEncoded: z.unknown() })
  .partial();

const storeSchema = z.object({
  name: z.string(),
  autoIncrement: z.boolean().default(false),
  ...keyPaths,
  indexes: z
    .array(z.object({ name: z.string(), ...keyPaths, unique: z.boolean(), multiEntry: z.boolean() }))
    .default([]),
  records: z.array(recordSchema).default([]),
});

export const databaseSchema = z.object({ name: z.string(), version: z.int().min(1), stores: z.array(storeSchema) });

/** Runs in a page of the databases' origin, so it refers to nothing outside itself. */
export async function restoreDatabases(databases: z.infer<typeof databaseSchema>[]): Promise<void> {
  /** Playwright numbers the containers of one value from 1, and writes a container that it meets again as `ref`. */
  function decode(encoded: unknown, containers: unknown[]): unknown {
    if (typeof encoded !== "object" || encoded === null) return encoded;
    const fill = (kind: unknown, items: unknown[]): unknown => {
      const container = kind === "a" ? [] : kind === "m" ? new Map() : kind === "s" ? new Set() : {};
      containers.push(container);
      const values = items.map((item) => decode(item, containers));
      for (let i = 0; i < values.length; i++) {
        if (Array.isArray(container)) container.push(values[i]);
        else if (container instanceof Set) container.add(values[i]);
        else if (container instanceof Map) container.set(values[i], values[++i]);
        else Reflect.set(container, String(values[i]), values[++i]);
      }
      return container;
    };
    if (Array.isArray(encoded)) return fill(encoded[0], encoded.slice(1));
    const bytes = (base64: string): ArrayBuffer => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)).buffer;
    const readers: Record<string, (content: never) => unknown> = {
      // Earlier releases of Playwright write arrays and objects this way.
      a: (items: unknown[]) => fill("a", items),
      o: (members: { k: string; v: unknown }[]) =>
        fill(
          "o",
          members.flatMap(({ k, v }) => [k, v]),
        ),
      ref: (number: number) => containers[number - 1],
      v: (word: string) => (word === "undefined" ? undefined : word === "null" ? null : Number(word)),
      d: (date: string) => new Date(date),
      bi: (digits: string) => BigInt(digits),
      r: ({ p, f }: { p: string; f: string }) => new RegExp(p, f),
      e: ({ m, n }: { m: string; n: string }) => Object.assign(new Error(m), { name: n }),
      ab: ({ b }: { b: string }) => bytes(b),
      ta({ b, k }: { b: string; k: string }) {
        const prefixes = { i: "Int", ui: "Uint", f: "Float", bi: "BigInt", bui: "BigUint" };
        const [, prefix, bits, clamped] = /^([a-z]+)(\d+)(c?)$/.exec(k) ?? [];
        const name = `${prefixes[prefix as keyof typeof prefixes]}${bits}${clamped ? "Clamped" : ""}Array`;
        return Reflect.construct(Reflect.get(globalThis, name), [bytes(b)]);
      },
    };
    const [tag, content] = Object.entries(encoded).find(([key]) => key in readers) ?? [];
    if (tag === undefined) throw new Error("A value is in a form that is not known");
    return readers[tag]?.(content as never);
  }

  for (const { name, version, stores } of databases) {
    await new Promise<void>((resolve, reject) => {
      const opening = indexedDB.open(name, version);
      opening.onupgradeneeded = () => {
        for (const { name, autoIncrement, keyPath, keyPathArray, indexes, records } of stores) {
          const store = opening.result.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
          for (const index of indexes) store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? "", index);
          for (const { key, keyEncoded, value, valueEncoded } of records) {
            const ownKey = (key ?? decode(keyEncoded, [])) as IDBValidKey | undefined;
            store.add(valueEncoded === undefined ? value : decode(valueEncoded, []), ownKey);
          }
        }
      };
      opening.onsuccess = () => resolve(opening.result.close());
      opening.onerror = () =>
        reject(new Error(`The IndexedDB database "${name}" of the storage state could not be restored.`));
    });
  }
}

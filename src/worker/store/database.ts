import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Evidence, TimelineEntry } from "../../core/findings/evidence.ts";
import type { StoredRun } from "../../core/protocol/resume.ts";

interface Schema extends DBSchema {
  runs: { key: string; value: StoredRun; indexes: { startedAt: string; status: string } };
  evidence: { key: [runId: string, findingId: string]; value: Evidence };
  /** Steps are stored in batches, each under the count of those before it. */
  timelines: { key: [runId: string, position: number]; value: TimelineEntry[] };
}

export type Database = IDBPDatabase<Schema>;

/** A new version adds a step to `upgrade`, and a sample to test/samples. */
const VERSION = 1;

export function openDatabase(onClosed: () => void): Promise<Database> {
  return openDB<Schema>("tabwitness-runs", VERSION, {
    upgrade(database, from) {
      if (from < 1) {
        const runs = database.createObjectStore("runs", { keyPath: "record.id" });
        runs.createIndex("startedAt", "record.startedAt");
        runs.createIndex("status", "record.status");
        database.createObjectStore("evidence");
        database.createObjectStore("timelines");
      }
    },
    blocking(_from, _to, event) {
      (event.target as IDBDatabase).close();
      onClosed();
    },
    terminated: onClosed,
  });
}

/** Every key that begins with this id: an array sorts after any string or number. */
export const keysOfRun = (runId: string): IDBKeyRange => IDBKeyRange.bound([runId], [runId, []]);

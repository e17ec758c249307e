import type { Evidence, TimelineEntry } from "../../core/findings/evidence.ts";
import type { StoredRun } from "../../core/protocol/resume.ts";
import { MAX_STORED_RUNS } from "../../core/protocol/store-limits.ts";
import { settingsSchema } from "../../core/settings/settings.ts";
import { type Database, keysOfRun, openDatabase } from "./database.ts";

/** A run as it stands, and what it has gathered since it was last written. */
export interface Batch {
  run: StoredRun;
  evidence: Evidence[];
  steps: TimelineEntry[];
}

const STORES = ["runs", "evidence", "timelines"] as const;

/** Settings that were added after a run was stored get their defaults. */
const upToDate = (run: StoredRun): StoredRun => ({
  ...run,
  record: { ...run.record, settings: settingsSchema.parse(run.record.settings) },
});

/** Past runs, in IndexedDB. */
export class RunStore {
  #opened: Promise<Database> | undefined;

  async write({ run, evidence, steps }: Batch): Promise<void> {
    const { id } = run.record;
    const transaction = (await this.#database).transaction(STORES, "readwrite");
    await Promise.all([
      transaction.done,
      transaction.objectStore("runs").put(run),
      ...evidence.map((item) => transaction.objectStore("evidence").put(item, [id, item.findingId])),
      steps.length > 0 && transaction.objectStore("timelines").put(steps, [id, run.timelineLength - steps.length]),
    ]);
  }

  /** Oldest first. */
  async list(): Promise<StoredRun[]> {
    return (await (await this.#database).getAllFromIndex("runs", "startedAt")).map(upToDate);
  }

  async unfinished(): Promise<StoredRun[]> {
    return (await (await this.#database).getAllFromIndex("runs", "status", "running")).map(upToDate);
  }

  async get(runId: string): Promise<StoredRun | undefined> {
    const run = await (await this.#database).get("runs", runId);
    return run && upToDate(run);
  }

  async evidence(runId: string, findingId: string): Promise<Evidence | undefined> {
    return (await this.#database).get("evidence", [runId, findingId]);
  }

  async timeline(runId: string): Promise<TimelineEntry[]> {
    return (await (await this.#database).getAll("timelines", keysOfRun(runId))).flat();
  }

  /**
   * Removes the oldest runs but those spared, until no more than `keep` are left. Imported runs are counted apart, so
   * that a file with many pages takes the place of no run that was made here.
   */
  async trim(isSpared: (runId: string) => boolean, keep = MAX_STORED_RUNS): Promise<void> {
    const database = await this.#database;
    if ((await database.count("runs")) <= keep) return;
    const records = (await database.getAllFromIndex("runs", "startedAt")).map(({ record }) => record);
    const doomed = [true, false].flatMap((isImported) => {
      const ids = records.filter(({ kind }) => (kind === "imported") === isImported).map(({ id }) => id);
      return ids.filter((id) => !isSpared(id)).slice(0, Math.max(0, ids.length - keep));
    });
    if (doomed.length === 0) return;
    const transaction = database.transaction(STORES, "readwrite");
    await Promise.all([
      transaction.done,
      ...doomed.flatMap((id) => [
        transaction.objectStore("runs").delete(id),
        transaction.objectStore("evidence").delete(keysOfRun(id)),
        transaction.objectStore("timelines").delete(keysOfRun(id)),
      ]),
    ]);
  }

  get #database(): Promise<Database> {
    const forget = (): void => {
      this.#opened = undefined;
    };
    this.#opened ??= openDatabase(forget).catch((error) => {
      forget();
      throw error;
    });
    return this.#opened;
  }
}

import type { Evidence, TimelineEntry } from "../../core/findings/evidence.ts";
import type { RunRecord } from "../../core/protocol/commands.ts";
import { MAX_STORED_STEPS } from "../../core/protocol/store-limits.ts";
import type { Task } from "../../core/protocol/task.ts";
import { messageOf } from "../../core/trace/message-of.ts";
import type { RunStore } from "./run-store.ts";

/** Steps come a hundred to the second, and a write each would slow them. A stopped worker loses this much at most. */
const WRITE_EVERY_MS = 500;

export interface Written {
  record(): RunRecord;
  task(): Task | undefined;
  warn(warning: string): void;
}

/** Writes one run to the store as it goes. What could not be written stays here, and can still be read. */
export class RunWriter {
  readonly #store: RunStore;
  readonly #run: Written;
  readonly #evidence = new Map<string, Evidence>();
  #steps: TimelineEntry[] = [];
  #storedSteps: number;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #writing: Promise<boolean> = Promise.resolve(true);

  constructor(store: RunStore, run: Written, storedSteps = 0) {
    this.#store = store;
    this.#run = run;
    this.#storedSteps = storedSteps;
  }

  addStep(entry: TimelineEntry): void {
    if (this.#storedSteps + this.#steps.length < MAX_STORED_STEPS) this.#steps.push(entry);
    else this.#run.warn(`Only the first ${MAX_STORED_STEPS.toLocaleString("en")} steps of the timeline are kept.`);
  }

  addEvidence(evidence: Evidence): void {
    this.#evidence.set(evidence.findingId, evidence);
  }

  writeSoon(): void {
    this.#timer ??= setTimeout(() => this.write(), WRITE_EVERY_MS);
  }

  /** Resolves to whether everything is now stored. Never rejects. */
  write(): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writing = this.#writing.then(() => this.#writeAll());
    return this.#writing;
  }

  async evidence(findingId: string): Promise<Evidence | undefined> {
    return this.#evidence.get(findingId) ?? this.#store.evidence(this.#run.record().id, findingId);
  }

  async timeline(): Promise<TimelineEntry[]> {
    const [stored, unstored] = [this.#storedSteps, [...this.#steps]];
    const earlier = stored > 0 ? await this.#store.timeline(this.#run.record().id) : [];
    return [...earlier.slice(0, stored), ...unstored];
  }

  async #writeAll(): Promise<boolean> {
    try {
      await this.#writeBatch([...this.#evidence.values()], [...this.#steps]);
      return true;
    } catch (error) {
      const isFull = error instanceof Error && error.name === "QuotaExceededError";
      this.#run.warn(
        `This run could not be saved in full, because ${isFull ? "the browser's storage is full" : `of an error (${messageOf(error)})`}. Export it now, and clear past runs.`,
      );
      // The findings alone take little room. If they do not fit either, the warning above has said so.
      await Promise.allSettled([this.#writeBatch([], [])]);
      return false;
    }
  }

  async #writeBatch(evidence: Evidence[], steps: TimelineEntry[]): Promise<void> {
    const timelineLength = this.#storedSteps + steps.length;
    await this.#store.write({
      run: { record: this.#run.record(), task: this.#run.task(), timelineLength },
      evidence,
      steps,
    });
    this.#storedSteps = timelineLength;
    this.#steps = this.#steps.slice(steps.length);
    for (const item of evidence) if (this.#evidence.get(item.findingId) === item) this.#evidence.delete(item.findingId);
  }
}

import type { RunResult } from "../../core/findings/result.ts";

type Part = keyof NonNullable<RunResult["stats"]["timeMs"]>;

/** Adds up where a run's time goes. Work that is timed inside other work counts only for its own part. */
export class Stopwatch {
  readonly #result: RunResult;
  readonly #totals = new Map<Part, number>();
  #part: Part | undefined;
  #since = 0;

  constructor(result: RunResult) {
    this.#result = result;
  }

  async time<R>(part: Part, work: () => Promise<R>): Promise<R> {
    const outer = this.#part;
    this.#switchTo(part);
    try {
      return await work();
    } finally {
      this.#switchTo(outer);
    }
  }

  #switchTo(part: Part | undefined): void {
    const now = performance.now();
    if (this.#part) this.#totals.set(this.#part, (this.#totals.get(this.#part) ?? 0) + now - this.#since);
    [this.#part, this.#since] = [part, now];
    this.#result.stats.timeMs = Object.fromEntries([...this.#totals].map(([name, ms]) => [name, Math.round(ms)]));
  }
}

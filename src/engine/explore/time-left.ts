/** How a search that will not reach its end spends the last of its time. */

/** It stops for this share of the budget at most, to confirm what it has seen. */
const CONFIRMING_SHARE = 0.3;
/** Later trials are quicker than the first, so their estimate must exceed the time left by this factor. */
const SURE_OVERRUN = 3;

interface Estimates {
  budgetMs: number;
  leftMs: number;
  /** What the trials in the queue would take, and what one replay of each suspected violation would. */
  trialsMs: number;
  replaysMs: number;
}

/** A further trial could only add suspicions that there is no time to confirm. */
export const isTimeToConfirm = ({ budgetMs, leftMs, trialsMs, replaysMs }: Estimates): boolean =>
  leftMs > 0 && leftMs <= Math.min(replaysMs, budgetMs * CONFIRMING_SHARE) && trialsMs > leftMs * SURE_OVERRUN;

/** How long one kind of work has taken on average. */
export class MeanTime {
  #totalMs = 0;
  #count = 0;

  get meanMs(): number {
    return this.#totalMs / Math.max(this.#count, 1);
  }

  async of<T>(work: () => Promise<T>): Promise<T> {
    const began = performance.now();
    const result = await work();
    this.#totalMs += performance.now() - began;
    this.#count++;
    return result;
  }
}

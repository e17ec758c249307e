/** What each page of an exploration gets when its turn comes: its share of the time, and what earlier pages taught. */
import { lessonsOf } from "../core/protocol/frontier.ts";
import { CEILING_MS, PER_FURTHER_PAGE_MS } from "../core/settings/ceiling.ts";
import type { FinishedRun } from "./follow-run.ts";
import type { Job } from "./runner.ts";

/** The replays of a baseline's findings get this much on top of a budget, up to half as much again. */
const PER_REPLAY_MS = 5_000;
/** With less time than this, a page that was cut short is not opened again. */
const SHORTEST_TURN_MS = 10_000;

/** A header may be another at another size. */
const variantOf = ({ page, viewport, colorScheme }: Job): string =>
  JSON.stringify([new URL(page.url).origin, viewport, colorScheme]);

export class Schedule {
  readonly #budgetMs: number | undefined;
  readonly #lessons = new Map<string, Set<string>>();
  /** What has been given to no job. */
  #spareMs = CEILING_MS - PER_FURTHER_PAGE_MS;
  #waiting = 0;

  /** Without a budget for each page, the pages share the ceiling. `jobs` is how many are expected at most. */
  constructor(budgetMs: number | undefined, jobs: number) {
    this.#budgetMs = budgetMs;
    this.#waiting = jobs;
    this.#spareMs += jobs * PER_FURTHER_PAGE_MS;
  }

  /** A job gets an even share of what is left. What it does not use goes back, for the jobs after it. */
  async run<R extends FinishedRun>(job: Job, run: (job: Job) => Promise<R>): Promise<R> {
    if (job.task.kind !== "explore") return run(job);
    const shareMs = this.#budgetMs ?? Math.max(this.#spareMs / Math.max(this.#waiting--, 1), SHORTEST_TURN_MS);
    const replayMs = Math.min((job.task.known?.length ?? 0) * PER_REPLAY_MS, shareMs / 2);
    const lessons = this.#lessons.get(variantOf(job)) ?? new Set();
    this.#lessons.set(variantOf(job), lessons);
    this.#spareMs -= shareMs;
    const finished = await run({
      ...job,
      task: { ...job.task, replayMs, lessons: [...lessons] },
      settings: { budgetMs: shareMs + replayMs },
    });
    const usedMs = finished.result.stats.durationMs - (job.earlier?.result.stats.durationMs ?? 0);
    this.#spareMs += Math.max(shareMs - usedMs, 0);
    for (const lesson of finished.frontier ? lessonsOf(finished.frontier) : []) lessons.add(lesson);
    return finished;
  }

  /** Once every job has had its turn: those that ran out of time and now share what the others left. */
  secondTurns<R extends FinishedRun>(finished: readonly R[]): R[] {
    // A crawl may have found fewer pages than it was allowed.
    this.#spareMs -= Math.max(this.#waiting, 0) * PER_FURTHER_PAGE_MS;
    const cut = finished.filter(({ result, frontier }) => frontier && result.stats.stoppedBecause === "budget");
    this.#waiting = cut.length;
    return this.#budgetMs === undefined && this.#spareMs >= cut.length * SHORTEST_TURN_MS ? cut : [];
  }
}

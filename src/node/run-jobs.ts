import type { RunResult } from "../core/findings/result.ts";
import type { Settings } from "../core/settings/settings.ts";
import { runOnce } from "./checkpoints.ts";
import { type FinishedRun, untestedResult } from "./follow-run.ts";
import { readStorageState } from "./login.ts";
import type { ExploreOptions, RunOptions } from "./options.ts";
import { namedResult, type PageToRun } from "./pages.ts";
import type { Loaded } from "./resolve-options.ts";
import { type Job, Runner } from "./runner.ts";
import { loadSetup, SetupJourney } from "./setup-journey.ts";

export interface FinishedJob extends FinishedRun {
  job: Job;
}

export type RunJobs = (jobs: readonly Job[]) => Promise<FinishedJob[]>;

/** A job for each viewport and colour scheme. */
export const jobsFor = (page: PageToRun, task: Job["task"], { viewport, colorScheme }: RunOptions): Job[] =>
  [viewport]
    .flat()
    .flatMap((size) => [colorScheme].flat().map((scheme) => ({ page, task, viewport: size, colorScheme: scheme })));

/** A run that tested nothing is never green. */
function failIfIdle(result: RunResult): RunResult {
  const { stats } = result;
  if (stats.stoppedBecause !== "budget" || stats.steps > 0) return result;
  return { ...result, stats: { ...stats, stoppedBecause: "error", cause: "The budget ran out before the first key." } };
}

/** Without this, the report of a run that was stopped between two pages would look whole. */
function neverBegun(job: Job, others: number): FinishedJob {
  const result = untestedResult(job.page.name, `It was never opened${others > 0 ? `, nor were ${others} more` : ""}.`);
  return { job, evidence: [], result: { ...result, stats: { ...result.stats, stoppedBecause: "stopped" } } };
}

/** Lends `use` a way to run jobs side by side, whose results come in the jobs' order. No browser is left afterwards. */
export async function withRunners<T>(
  options: ExploreOptions & Settings & Loaded,
  use: (runJobs: RunJobs) => Promise<T>,
): Promise<T> {
  const { workers = 1, signal, onEvent, checkpoints } = options;
  const storageState = options.storageState ? await readStorageState(options.storageState) : undefined;
  const setup = options.setup ? new SetupJourney(await loadSetup(options.setup, options.env)) : undefined;
  const runners = Array.from({ length: workers }, () => new Runner(options, storageState, setup));

  async function runJobs(jobs: readonly Job[]): Promise<FinishedJob[]> {
    const finished: FinishedJob[] = [];
    const queue = jobs.entries();
    const work = async (runner: Runner): Promise<void> => {
      for (const [index, job] of queue) {
        if (signal?.aborted) return;
        onEvent?.({ type: "started", page: job.page.name });
        const run = async (): Promise<FinishedRun> => {
          const ran = await runner.run(job);
          return { ...ran, result: namedResult(job.page, failIfIdle(ran.result)) };
        };
        const ended = await (checkpoints ? runOnce(checkpoints, job, run) : run());
        finished[index] = { ...ended, job };
        onEvent?.({ type: "ended", page: job.page.name, result: ended.result });
      }
    };
    const failure = (await Promise.allSettled(runners.map(work))).find((end) => end.status === "rejected");
    if (failure) throw failure.reason;
    const [next, ...rest] = jobs.slice(finished.length);
    return next ? [...finished, neverBegun(next, rest.length)] : finished;
  }

  try {
    return await use(runJobs);
  } finally {
    await Promise.all(runners.map((runner) => runner.close()));
  }
}

import type { RunResult } from "../core/findings/result.ts";
import type { Settings } from "../core/settings/settings.ts";
import { runAfter, runOnce } from "./checkpoints.ts";
import { type FinishedRun, untestedResult } from "./follow-run.ts";
import { readStorageState } from "./login.ts";
import type { ExploreOptions, RunOptions } from "./options.ts";
import { namedResult, type PageToRun, withPages } from "./pages.ts";
import { redactorFor, redactRun } from "./redaction.ts";
import type { Loaded } from "./resolve-options.ts";
import { type Job, Runner } from "./runner.ts";
import type { Schedule } from "./schedule.ts";
import { loadSetup, SetupJourney } from "./setup-journey.ts";

export interface FinishedJob extends FinishedRun {
  job: Job;
  /** The addresses with their secrets, for a crawl to follow. A resumed run has only those of the result. */
  whole?: Pick<RunResult, "finalUrl" | "links">;
}

export type RunJobs = (jobs: readonly Job[]) => Promise<FinishedJob[]>;

/** A job for each viewport and colour scheme. */
export const jobsFor = (page: PageToRun, task: Job["task"], { viewport, colorScheme }: RunOptions): Job[] =>
  [viewport]
    .flat()
    .flatMap((size) => [colorScheme].flat().map((scheme) => ({ page, task, viewport: size, colorScheme: scheme })));

/** Without this, the report of a run that was stopped between two pages would look whole. */
function neverBegun(job: Job, others: number, secrets: readonly string[]): FinishedJob {
  const result = untestedResult(
    redactorFor(secrets).redact({ url: job.page.name }).url,
    `It was never opened${others > 0 ? `, nor were ${others} more` : ""}.`,
  );
  return { job, evidence: [], result: { ...result, stats: { ...result.stats, stoppedBecause: "stopped" } } };
}

/** All that the job tells, while it runs and when it ends, is redacted here. */
async function runJob(runner: Runner, job: Job, { onEvent, checkpoints, crawl }: ExploreOptions): Promise<FinishedJob> {
  const redactor = redactorFor(runner.secretsOf(job));
  const nameOfPage = (): string => redactor.redact({ page: job.page.name }).page;
  let page = nameOfPage();
  const { steer } = job;
  let whole: FinishedJob["whole"];
  async function run(earlier?: FinishedRun): Promise<FinishedRun> {
    // A page is run again from its start if only its links are needed.
    const frontier = earlier?.result.stats.stoppedBecause === "complete" ? undefined : earlier?.frontier;
    const task = job.task.kind === "explore" ? { ...job.task, frontier } : job.task;
    const ran = await runner.run(
      { ...job, task },
      {
        onSecrets(secrets) {
          redactor.learn(secrets);
          page = nameOfPage();
        },
        steer: steer && ((reply) => steer(redactor.redact(reply))),
        onEvent({ runId, tabId, ...event }) {
          if (event.type !== "started" && event.type !== "ended") onEvent?.({ ...redactor.redact(event), page });
        },
      },
    );
    const result = namedResult(job.page, ran.result);
    whole = { finalUrl: result.finalUrl, links: result.links };
    return redactRun({ ...ran, result }, redactor);
  }
  onEvent?.({ type: "started", page });
  const ended = await (checkpoints ? runOnce(checkpoints, job, run, Boolean(crawl)) : runAfter(job.earlier, run));
  onEvent?.({ type: "ended", page, result: ended.result });
  return { ...ended, job, whole };
}

/** Lends `use` a way to run jobs side by side, whose results come in the jobs' order. No browser is left afterwards. */
export async function withRunners<T>(
  options: ExploreOptions & Settings & Loaded,
  use: (runJobs: RunJobs) => Promise<T>,
  schedule?: Schedule,
): Promise<T> {
  const { workers = 1, signal } = options;
  const storageState = options.storageState ? await readStorageState(options.storageState) : undefined;
  const setup = options.setup ? new SetupJourney(await loadSetup(options.setup, options.env)) : undefined;
  const runners = Array.from({ length: workers }, () => new Runner(options, storageState, setup));

  async function runJobs(jobs: readonly Job[]): Promise<FinishedJob[]> {
    const finished: FinishedJob[] = [];
    const queue = jobs.entries();
    const work = async (runner: Runner): Promise<void> => {
      for (const [index, job] of queue) {
        if (signal?.aborted) return;
        const run = (each: Job): Promise<FinishedJob> => runJob(runner, each, options);
        finished[index] = await (schedule ? schedule.run(job, run) : run(job));
      }
    };
    const failure = (await Promise.allSettled(runners.map(work))).find((end) => end.status === "rejected");
    if (failure) throw failure.reason;
    const [next, ...rest] = jobs.slice(finished.length);
    if (!next) return finished;
    const secrets = runners.flatMap((runner) => runner.secretsOf(next));
    return [...finished, neverBegun(next, rest.length, secrets)];
  }

  try {
    return await use(runJobs);
  } finally {
    await Promise.all(runners.map((runner) => runner.close()));
  }
}

/** Does one task on one page, in each size and colour scheme. */
export const runOnPage = (
  page: string,
  task: Job["task"],
  options: RunOptions & Settings & Loaded,
): Promise<FinishedJob[]> =>
  withPages([page], (pages) =>
    withRunners(options, (runJobs) => runJobs(pages.flatMap((one) => jobsFor(one, task, options)))),
  );

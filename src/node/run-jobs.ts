import { z } from "zod";
import { groupFindings } from "../findings/group.ts";
import { FINGERPRINT_VERSION, FORMAT_VERSION, type RunResult } from "../findings/result.ts";
import { settingsSchema } from "../run/settings.ts";
import { runOnce } from "./checkpoints.ts";
import type { FinishedRun } from "./follow-run.ts";
import { checkHeaders, readStorageState } from "./login.ts";
import type { ExploreOptions, Outcome, RunOptions } from "./options.ts";
import { version } from "./package.ts";
import { namedResult, type PageToRun } from "./pages.ts";
import { type Job, Runner } from "./runner.ts";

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

function checkOptions(options: RunOptions): void {
  const { error } = settingsSchema
    .extend({ workers: z.int().positive().optional(), crawl: z.int().nonnegative().optional() })
    .safeParse(options);
  if (error) throw new Error(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("\n"));
  if (options.allowDestructive && !options.allowWrites) throw new Error("allowDestructive needs allowWrites.");
  checkHeaders(options.headers ?? {});
}

/** Lends `use` a way to run jobs side by side, whose results come in the jobs' order. No browser is left afterwards. */
export async function withRunners<T>(options: ExploreOptions, use: (runJobs: RunJobs) => Promise<T>): Promise<T> {
  checkOptions(options);
  const { workers = 1, signal, onEvent, checkpoints } = options;
  const storageState = options.storageState ? await readStorageState(options.storageState) : undefined;
  const runners = Array.from({ length: workers }, () => new Runner(options, storageState));

  async function runJobs(jobs: readonly Job[]): Promise<FinishedJob[]> {
    const finished: FinishedJob[] = [];
    const queue = jobs.entries();
    const work = async (runner: Runner): Promise<void> => {
      for (const [index, job] of queue) {
        if (signal?.aborted) return;
        onEvent?.({ type: "started", page: job.page.name });
        const run = async (): Promise<FinishedRun> => {
          const { result, evidence } = await runner.run(job);
          return { result: namedResult(job.page, failIfIdle(result)), evidence };
        };
        const { result, evidence } = await (checkpoints ? runOnce(checkpoints, job, run) : run());
        finished[index] = { result, evidence, job };
        onEvent?.({ type: "ended", page: job.page.name, result });
      }
    };
    const failure = (await Promise.allSettled(runners.map(work))).find((end) => end.status === "rejected");
    if (failure) throw failure.reason;
    return finished.filter(Boolean);
  }

  try {
    return await use(runJobs);
  } finally {
    await Promise.all(runners.map((runner) => runner.close()));
  }
}

/** Of a finding on several pages, the evidence is that of the page that reports show. */
export function outcomeOf(finished: readonly FinishedRun[]): Outcome {
  const runs = finished.map(({ result }) => result);
  return {
    report: {
      formatVersion: FORMAT_VERSION,
      fingerprintVersion: FINGERPRINT_VERSION,
      tool: { name: "tabwitness", version },
      runs,
    },
    evidence: groupFindings(runs).flatMap(
      ({ finding, run }) =>
        finished[runs.indexOf(run)]?.evidence.find(({ findingId }) => findingId === finding.id) ?? [],
    ),
  };
}

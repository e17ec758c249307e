import { applyGate } from "../core/findings/gate/gate.ts";
import type { JourneyTask } from "../core/journey/format.ts";
import { pair } from "../core/journey/pair.ts";
import { settingsFor } from "../core/journey/read-journey.ts";
import { messageOf } from "../core/trace/message-of.ts";
import { loadPolicy } from "./gate.ts";
import { fileOf, loadJourney } from "./journey-files.ts";
import type { JourneyOptions, Outcome } from "./options.ts";
import { outcomeOf } from "./outcome.ts";
import { onOrigin, type PageToRun, readAddress, withPages } from "./pages.ts";
import { resolveOptions } from "./resolve-options.ts";
import { jobsFor, withRunners } from "./run-jobs.ts";
import type { Job } from "./runner.ts";
import { UNJUDGED } from "./setup-journey.ts";

function startOf(task: JourneyTask, { url, origin }: JourneyOptions): string {
  if (url !== undefined) return url;
  const written = task.journey.url;
  try {
    const site = origin === undefined ? undefined : readAddress(origin);
    if (site && !("url" in site)) throw new Error("--origin is for sites. For files, use --url.");
    if (site && (written === undefined || written.startsWith("/"))) return new URL(written ?? "/", site.url).href;
    if (written === undefined) throw new Error("It has no url. Add one, or give --url.");
    if (written.startsWith("/")) throw new Error(`Its url, ${written}, is a path. Name the site with --origin.`);
    const start = fileOf(task) ?? written;
    const address = readAddress(start);
    return site && "url" in address ? onOrigin(address.url, new URL(site.url).origin) : start;
  } catch (cause) {
    throw new Error(`${task.source?.file}: ${messageOf(cause)}`, { cause });
  }
}

/** Runs each journey file by keyboard. Rejects, before any has run, if one of the files is wrong. */
export async function journey(files: string | readonly string[], given: JourneyOptions = {}): Promise<Outcome> {
  const tasks: JourneyTask[] = [];
  for (const file of new Set([files].flat())) tasks.push(await loadJourney(file, given.env));
  if (tasks.length === 0) throw new Error("Give a journey file to run.");
  const starts = tasks.map((task) => startOf(task, given));
  const options = await resolveOptions(given);
  const policy = await loadPolicy(options);

  const jobsOf = (task: JourneyTask, page: PageToRun): Job[] => {
    const needs = settingsFor(task.journey);
    const settings = { budgetMs: given.budgetMs ?? needs.budgetMs, origins: [...options.origins, ...needs.origins] };
    return jobsFor(page, task, options).flatMap((job) => [
      { ...job, settings },
      ...(given.paired
        ? [{ ...job, task: { ...task, by: "mouse" as const }, settings: { ...settings, ...UNJUDGED } }]
        : []),
    ]);
  };
  const finished = await withPages(starts, (pages) => {
    const jobs = tasks.flatMap((task, i) => jobsOf(task, pages.find((page) => page.given === starts[i]) as PageToRun));
    return withRunners(options, (runJobs) => runJobs(jobs));
  });
  const runs = finished.flatMap((run, i) => {
    if (!given.paired) return [run];
    const byMouse = finished[i + 1];
    return i % 2 === 1 ? [] : [{ ...run, result: byMouse ? pair(run.result, byMouse.result) : run.result }];
  });
  const outcome = outcomeOf(runs, options);
  return { ...outcome, report: applyGate(outcome.report, policy) };
}

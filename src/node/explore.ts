import { knownFindings } from "../core/findings/gate/baseline.ts";
import type { Shard } from "../core/findings/gated-report.ts";
import { pagesOfShard, parseShard } from "../core/findings/shards.ts";
import { CEILING_MS } from "../core/settings/ceiling.ts";
import { crawl } from "./crawl.ts";
import { checkWritable } from "./files.ts";
import { judgeAndRecord, loadPolicy } from "./gate.ts";
import { withNavigationOrder } from "./navigation-order.ts";
import type { ExploreOptions, Outcome } from "./options.ts";
import { outcomeOf } from "./outcome.ts";
import { onOrigin, type PageToRun, pageAt, readAddress, withPages } from "./pages.ts";
import { resolveOptions } from "./resolve-options.ts";
import { type FinishedJob, jobsFor, type RunJobs, withRunners } from "./run-jobs.ts";
import type { Job } from "./runner.ts";
import { Schedule } from "./schedule.ts";
import { listStories } from "./storybook.ts";

/** The given pages, then those of the sitemap: on the origin of `first`, if there is one. */
async function startPages(
  given: readonly PageToRun[],
  first: PageToRun | undefined,
  { sitemap, headers }: ExploreOptions,
): Promise<PageToRun[]> {
  if (sitemap === undefined) return [...given];
  const { readSitemap } = await import("./sitemap.ts");
  const origin = first && new URL(first.url).origin;
  const address = readAddress(sitemap);
  // The headers are the start origin's secret, and the sitemap may be that of the production site.
  const isElsewhere = origin && "url" in address && new URL(address.url).origin !== origin;
  const urls = await readSitemap(sitemap, isElsewhere ? {} : headers);
  const listed = urls.map((url) => pageAt(origin ? onOrigin(url, origin) : url, first?.site));
  return [...given, ...listed.filter(({ url }) => !given.some((page) => page.url === url))];
}

function shardOf({ shard, crawl, updateBaseline }: ExploreOptions): Shard | undefined {
  if (shard === undefined) return undefined;
  if (crawl) throw new Error("A crawl cannot be sharded, since its pages are not known beforehand. Use --sitemap.");
  if (updateBaseline) throw new Error("A shard cannot update the baseline. Use merge --update-baseline.");
  return parseShard(shard);
}

/** Explores each page, a URL or a file, by keyboard. Rejects only if nothing can be run at all. */
export async function explore(pages: string | readonly string[], given: ExploreOptions = {}): Promise<Outcome> {
  const options = await resolveOptions(given);
  const shard = shardOf(options);
  // Random keys never come to an end.
  const isToEnd = given.toTheEnd && given.budgetMs === undefined && options.strategy === "guided";
  if (isToEnd) options.budgetMs = CEILING_MS;
  const budgetMs = isToEnd ? undefined : options.budgetMs;
  const policy = await loadPolicy(options);
  if (options.history && !shard) checkWritable(options.history);
  const jobsOf = (page: PageToRun): Job[] =>
    jobsFor(page, { kind: "explore", known: policy.baseline && knownFindings(policy.baseline, page.name) }, options);

  const stories = options.storybook === undefined ? [] : await listStories(options.storybook, options.headers);
  const own = [pages].flat();
  const finished = await withPages([...own, ...stories], async (named) => {
    // A Storybook does not serve the site's pages.
    const all = await startPages(named, own.length > 0 ? named[0] : undefined, options);
    if (all.length === 0) throw new Error("Give a URL or a file to explore.");
    const names = all.map(({ name }) => name);
    const mine = new Set(shard ? pagesOfShard(names, shard) : names);
    const start = all.filter(({ name }) => mine.has(name));
    const variants = start[0] ? jobsOf(start[0]).length : 0;
    const schedule = new Schedule(budgetMs, (start.length + (options.crawl ?? 0)) * variants);
    const runAll = async (runJobs: RunJobs): Promise<FinishedJob[]> => {
      const first = await crawl(start, options.crawl ?? 0, (level) => runJobs(level.flatMap(jobsOf)));
      const cut = options.maxSteps || options.signal?.aborted ? [] : schedule.secondTurns(first);
      const second = await runJobs(cut.map((earlier) => ({ ...earlier.job, earlier })));
      return first.map((run) => {
        const further = second[cut.indexOf(run)];
        return further?.frontier ? further : run;
      });
    };
    return withRunners(options, runAll, schedule);
  });
  const outcome = outcomeOf(finished, options);
  const runs = withNavigationOrder(outcome.report.runs);
  return { ...outcome, report: await judgeAndRecord({ ...outcome.report, runs, shard }, policy, options) };
}

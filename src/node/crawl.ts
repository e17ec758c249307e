import { lookup } from "mrmime";
import type { RunResult } from "../core/findings/result.ts";
import { riskOfAddress } from "../core/guard/risk.ts";
import { linkedPage, type PageToRun } from "./pages.ts";
import type { FinishedJob } from "./run-jobs.ts";

/** Addresses that differ only in their fragment, or by `index.html`, are one document. */
function documentKey(url: string): string {
  const { origin, pathname, search } = new URL(url);
  return origin + pathname.replace(/\/(index\.html?)?$/, "") + search;
}

export function isCrawlable(url: string): boolean {
  const { pathname } = new URL(url);
  const type = /\.\w+$/.test(pathname) ? lookup(pathname) : undefined;
  const isPage = type === undefined ? !/\.(exe|dmg|msi|docx?|xlsx?|pptx?|tar|tgz)$/i.test(pathname) : /html/.test(type);
  return isPage && riskOfAddress(url) === undefined;
}

const neverOpened = ({ stats }: RunResult): boolean => stats.stoppedBecause === "error" && stats.steps === 0;

/**
 * Runs the start pages, then up to `limit` pages that they lead to. It goes level by level, in the order of the links,
 * so that the same pages are chosen however many workers there are.
 */
export async function crawl(
  start: readonly PageToRun[],
  limit: number,
  run: (pages: readonly PageToRun[]) => Promise<FinishedJob[]>,
): Promise<FinishedJob[]> {
  const seen = new Set(start.map(({ url }) => documentKey(url)));
  const finished = await run(start);
  let level = [...finished];
  let left = limit;
  while (left > 0 && level.length > 0 && !level.some(({ result }) => result.stats.stoppedBecause === "stopped")) {
    for (const { job, result, whole = result } of level)
      seen.add(documentKey(linkedPage(job.page, whole.finalUrl).url));
    const linkedFrom = new Map<PageToRun, RunResult>();
    for (const { job, result, whole = result } of level) {
      for (const page of whole.links.map((link) => linkedPage(job.page, link))) {
        if (linkedFrom.size === left || seen.has(documentKey(page.url)) || !isCrawlable(page.url)) continue;
        seen.add(documentKey(page.url));
        linkedFrom.set(page, result);
      }
    }
    left -= linkedFrom.size;
    const tried = await run([...linkedFrom.keys()]);
    // Nobody asked for the page behind a broken link, so it does not fail the run.
    for (const { job, result } of tried.filter(({ result }) => neverOpened(result))) {
      const warnings = linkedFrom.get(job.page)?.warnings;
      const warning = `A linked page was left out: ${result.stats.cause}`;
      if (!warnings?.includes(warning)) warnings?.push(warning);
    }
    level = tried.filter(({ result }) => !neverOpened(result));
    finished.push(...level);
  }
  return finished;
}

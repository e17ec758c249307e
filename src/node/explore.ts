import { crawl } from "./crawl.ts";
import type { ExploreOptions, Outcome } from "./options.ts";
import { type PageToRun, pageAt, withPages } from "./pages.ts";
import { jobsFor, outcomeOf, withRunners } from "./run-jobs.ts";

/** The given pages, then those of the sitemap: on the first page's origin, if there is one. */
async function startPages(given: readonly PageToRun[], { sitemap, headers }: ExploreOptions): Promise<PageToRun[]> {
  if (sitemap === undefined) return [...given];
  const { onOrigin, readSitemap } = await import("./sitemap.ts");
  const [first] = given;
  const listed = (await readSitemap(sitemap, headers)).map((url) =>
    pageAt(first ? onOrigin(url, new URL(first.url).origin) : url, first?.site),
  );
  return [...given, ...listed.filter(({ url }) => !given.some((page) => page.url === url))];
}

/** Explores each page, a URL or a file, by keyboard. Rejects only if nothing can be run at all. */
export async function explore(pages: string | readonly string[], options: ExploreOptions = {}): Promise<Outcome> {
  return withPages([pages].flat(), async (given) => {
    const start = await startPages(given, options);
    if (start.length === 0) throw new Error("Give a URL or a file to explore.");
    const finished = await withRunners(options, (runJobs) =>
      crawl(start, options.crawl ?? 0, (level) =>
        runJobs(level.flatMap((page) => jobsFor(page, { kind: "explore" }, options))),
      ),
    );
    return outcomeOf(finished);
  });
}

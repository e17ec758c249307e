import type { Outcome, RunOptions } from "./options.ts";
import { withPages } from "./pages.ts";
import { jobsFor, outcomeOf, withRunners } from "./run-jobs.ts";

export type ExploreOptions = RunOptions;

/** Explores each page, a URL or a file, by keyboard. Rejects only if nothing can be run at all. */
export async function explore(pages: string | readonly string[], options: ExploreOptions = {}): Promise<Outcome> {
  return withPages([pages].flat(), (given) =>
    withRunners(options, async (runJobs) =>
      outcomeOf(await runJobs(given.flatMap((page) => jobsFor(page, { kind: "explore" }, options)))),
    ),
  );
}

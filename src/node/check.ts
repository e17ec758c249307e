import type { WitnessAction } from "../trace/action.ts";
import { parseKeys } from "./keys.ts";
import type { Outcome, RunOptions } from "./options.ts";
import { withPages } from "./pages.ts";
import { jobsFor, outcomeOf, withRunners } from "./run-jobs.ts";

/** Presses these keys, such as `'Tab "some text" Enter'` or a finding's witness, on a fresh load of the page. */
export async function check(
  page: string,
  keys: string | readonly WitnessAction[],
  options: RunOptions = {},
): Promise<Outcome> {
  const witness = typeof keys === "string" ? parseKeys(keys) : [...keys];
  return withPages([page], (given) =>
    withRunners(options, async (runJobs) =>
      outcomeOf(await runJobs(given.flatMap((one) => jobsFor(one, { kind: "check", witness }, options)))),
    ),
  );
}

import { journey } from "../../journey.ts";
import { attend } from "../attend.ts";
import { conclude } from "../conclude.ts";
import type { OutputFlags, RunFlags } from "../flags.ts";
import { checkOutputs } from "../outputs.ts";
import { inputsOf, optionsOf, withoutStepLimit } from "../run-options.ts";

type JourneyFlags = RunFlags & OutputFlags & { url?: string; origin?: string; paired?: true };

export async function journeyCommand(files: string[], flags: JourneyFlags): Promise<void> {
  const options = withoutStepLimit(await optionsOf(flags));
  checkOutputs(flags, inputsOf(flags, options, [...files, flags.url]));
  const { url, origin, paired } = flags;
  // The config's budget is a search's, and may be far too short for a long task.
  const budgetMs = flags.budget === undefined ? undefined : options.budgetMs;
  const outcome = await attend(Boolean(flags.verbose), (live) =>
    journey(files, { ...options, ...live, url, origin, paired, budgetMs }),
  );
  await conclude(outcome, flags);
}

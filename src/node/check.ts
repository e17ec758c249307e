import { applyGate } from "../core/findings/gate/gate.ts";
import type { WitnessAction } from "../core/trace/action.ts";
import { loadPolicy } from "./gate.ts";
import { witnessOf } from "./keys.ts";
import type { Outcome, RunOptions } from "./options.ts";
import { outcomeOf } from "./outcome.ts";
import { resolveOptions } from "./resolve-options.ts";
import { runOnPage } from "./run-jobs.ts";

/** Presses these keys, such as `'Tab "some text" Enter'` or a finding's witness, on a fresh load of the page. */
export async function check(
  page: string,
  keys: string | readonly WitnessAction[],
  given: RunOptions = {},
): Promise<Outcome> {
  const witness = witnessOf(keys);
  const options = await resolveOptions(given);
  const policy = await loadPolicy(options);
  const finished = await runOnPage(page, { kind: "check", witness }, options);
  const outcome = outcomeOf(finished, options);
  return { ...outcome, report: applyGate(outcome.report, policy) };
}

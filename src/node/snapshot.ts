import type { RunResult } from "../core/findings/result.ts";
import { renderKeyboardSnapshot } from "../core/report/keyboard-snapshot.ts";
import type { RunOptions } from "./options.ts";
import { resolveOptions } from "./resolve-options.ts";
import { runOnPage } from "./run-jobs.ts";

/** A part of a snapshot is of no use, and a large application may take seconds to load for each key. */
const BUDGET_MS = 20 * 60_000;

/** A snapshot judges nothing, and is as long as its page. */
export const forSnapshot = <T extends Pick<RunOptions, "budgetMs">>(options: T) => ({
  ...options,
  budgetMs: options.budgetMs ?? BUDGET_MS,
  maxSteps: undefined,
  customProperties: [],
});

/** Throws unless the run took the whole snapshot of a page that had wholly loaded. */
export function snapshotText({ url, keyboardSnapshot, stats, warnings }: RunResult): string {
  const { stoppedBecause, cause = "It was stopped.", partlyLoaded } = stats;
  if (keyboardSnapshot && stoppedBecause === "complete" && !partlyLoaded)
    return renderKeyboardSnapshot(keyboardSnapshot);
  const reasons = {
    budget: "The time ran out. Raise the budget.",
    complete: warnings.join(" "),
    stopped: cause,
    error: cause,
  };
  throw new Error(`No snapshot of ${url} was taken. ${reasons[stoppedBecause]}`);
}

/** The text of the page's keyboard snapshot, with a part for each size and scheme. Rejects if a run was cut short. */
export async function keyboardSnapshot(page: string, given: RunOptions = {}): Promise<string> {
  const options = await resolveOptions(forSnapshot(given));
  const finished = await runOnPage(page, { kind: "snapshot" }, options);
  const parts = finished.map(({ result }) => {
    const heading = `== ${result.viewport?.width}x${result.viewport?.height}, ${result.colorScheme}\n`;
    return (finished.length > 1 ? heading : "") + snapshotText(result);
  });
  return parts.join("\n");
}

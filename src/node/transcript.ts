import type { RunResult } from "../core/findings/result.ts";
import type { RunOptions } from "./options.ts";
import { resolveOptions } from "./resolve-options.ts";
import { runOnPage } from "./run-jobs.ts";

export interface TranscriptOptions extends RunOptions {
  /** The reading order, with headings, landmarks and text, in place of the Tab order. */
  read?: boolean;
}

/** What a screen reader would say of the page, simulated: one result, with its `transcript`, for each size and scheme. */
export async function transcript(page: string, given: TranscriptOptions = {}): Promise<RunResult[]> {
  const options = await resolveOptions(given);
  const task = { kind: "transcript", order: options.read ? "reading" : "tab" } as const;
  const finished = await runOnPage(page, task, options);
  return finished.map(({ result }) => result);
}

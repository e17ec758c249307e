import { constants } from "node:os";
import type { RunOptions } from "../options.ts";
import { showProgress } from "./progress.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** npm passes Ctrl+C on to a child that the terminal has already sent it to. */
const ECHO_MS = 500;

/** Runs with progress on stderr. The first signal stops the run, which keeps its findings; a second ends the process. */
export async function attend<T>(
  verbose: boolean,
  run: (options: Pick<RunOptions, "signal" | "onEvent">) => Promise<T>,
): Promise<T> {
  const progress = showProgress(process.stderr, verbose);
  const stop = new AbortController();
  let stoppedAt = 0;
  const onSignal = (signal: (typeof SIGNALS)[number]): void => {
    process.exitCode = 128 + constants.signals[signal];
    if (stop.signal.aborted) {
      // Puppeteer kills its browsers on exit.
      if (Date.now() - stoppedAt > ECHO_MS) process.exit();
      return;
    }
    stoppedAt = Date.now();
    progress.clear();
    console.error("Stopping, and writing what was found. Press Ctrl+C again to quit at once.");
    stop.abort();
  };
  // They stay on afterwards, so that a signal cannot cut short the writing of reports.
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    return await run({ signal: stop.signal, onEvent: progress.onEvent });
  } finally {
    progress.clear();
  }
}

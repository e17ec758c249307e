/** Settles as `work` does, or rejects with the signal's reason if that comes first. */
import { messageOf } from "../../core/trace/message-of.ts";

export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Whether `work` settled, either way, within the time. */
export function settlesWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    const settled = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(settled, settled);
  });
}

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

const POLL_MS = 10;

/** Whether the condition came to hold within the time. */
export async function becomesTrue(condition: () => boolean, ms: number): Promise<boolean> {
  for (let waited = 0; !condition(); waited += POLL_MS) {
    if (waited >= ms) return false;
    await pause(POLL_MS);
  }
  return true;
}

/** Frames, workers and requests go away at any moment, and a command to one that has gone fails. That harms nothing. */
export const noteGone = (error: unknown): undefined => {
  console.debug("Tabwitness:", messageOf(error));
};

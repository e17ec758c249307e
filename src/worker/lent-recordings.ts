/** The recorded answers that a client has lent to the next run in a tab. They are never stored. */
import type { Recording } from "../core/guard/recordings.ts";

const lent = new Map<number, Recording[]>();

export function lendRecordings(tabId: number, recordings: Recording[]): void {
  lent.set(tabId, recordings);
}

export function takeRecordings(tabId: number): Recording[] | undefined {
  const recordings = lent.get(tabId);
  lent.delete(tabId);
  return recordings;
}

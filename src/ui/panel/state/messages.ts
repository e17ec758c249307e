import { signal } from "@preact/signals";
import { messageOf } from "../../../core/trace/message-of.ts";

/** Time to read a sentence. */
const NOTICE_MS = 6_000;

/** What the status line says. `spokenOnly` is for news that is already on the screen. */
export const notice = signal<{ text: string; spokenOnly: boolean; serial: number } | undefined>(undefined);

/** Why the last thing that the user asked for could not be done. */
export const problem = signal<string | undefined>(undefined);

let serial = 0;
let fading: ReturnType<typeof setTimeout> | undefined;

export function say(text: string, { spokenOnly = false } = {}): void {
  notice.value = { text, spokenOnly, serial: ++serial };
  clearTimeout(fading);
  if (spokenOnly) return;
  fading = setTimeout(() => {
    notice.value = undefined;
  }, NOTICE_MS);
}

export function showProblem(error: unknown): void {
  problem.value = messageOf(error);
}

/** Does what the user asked for, and shows the cause if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  problem.value = undefined;
  await Promise.resolve().then(action).catch(showProblem);
}

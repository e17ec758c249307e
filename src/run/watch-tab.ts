import type { RunContext } from "./context.ts";

/** Judges a person's own keys until the run is stopped. After a worker restart, `context.result` is the stored one. */
export async function watchTab({ signal }: RunContext): Promise<void> {
  if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
}

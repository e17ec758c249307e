/** A finding's life, from the first sight of its fault. */

export type Status = "suspected" | "seen-once" | "confirmed" | "withdrawn";

/**
 * `proved`: it showed in a way that confirms it. `unproved`: it did not recur, or was not tried again. `cleared`: it
 * passed given time, or other evidence clears it.
 */
export type Outcome = "proved" | "unproved" | "cleared";

export function statusAfter(status: Status, outcome: Outcome): Status {
  if (status === "withdrawn" || outcome === "cleared") return "withdrawn";
  return status === "confirmed" || outcome === "proved" ? "confirmed" : "seen-once";
}

/** Proof would still change it. */
export const isInDoubt = (status: Status): boolean => statusAfter(status, "proved") !== status;

import { conditionOf } from "../trace/action.ts";
import type { Finding } from "./finding.ts";

/** The condition that a finding's witness ends under, if any. */
export function conditionOfFinding({ witness }: Pick<Finding, "witness">): string | undefined {
  const last = witness.map(conditionOf).findLast(Boolean);
  return last === "none" ? undefined : last;
}

import { navigationConsistent } from "../properties/navigation/consistent.ts";
import type { Finding } from "./finding.ts";

export const isBetweenPages = ({ property, witness }: Finding): boolean =>
  property === navigationConsistent.id && witness.length === 0;

/** What it takes to check a finding that no keys of its own show. */
export function whyNotReplayable(finding: Finding): string | undefined {
  if (finding.basis === "journey") return "Only its journey can check it. Run that again.";
  return isBetweenPages(finding) ? "It is a difference between two pages. Explore them both again." : undefined;
}

/** Only these can be replayed, or exported as tests. */
export const isShownByKeys = (finding: Finding): boolean => whyNotReplayable(finding) === undefined;

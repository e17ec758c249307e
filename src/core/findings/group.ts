import type { Finding, Rule } from "./finding.ts";
import type { RunResult } from "./result.ts";

/** One fault, however many pages show it. */
export interface FindingGroup {
  /** The best-confirmed sighting, and of those the one with the shortest witness. */
  finding: Finding;
  /** The run that `finding` is from. */
  run: RunResult;
  rule: Rule | undefined;
  /** Each page that shows it, as given. */
  urls: string[];
}

const byTier = (a: Finding, b: Finding): number => Number(a.tier === "review") - Number(b.tier === "review");

/** By code point, so that the order does not depend on the machine's locale. */
export const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Violations first, then by property and id: the order does not depend on which page or shard found what. */
export function groupFindings(runs: readonly RunResult[]): FindingGroup[] {
  const groups = new Map<string, FindingGroup>();
  for (const run of runs) {
    for (const finding of run.findings) {
      const earlier = groups.get(finding.id);
      const urls = [...new Set([...(earlier?.urls ?? []), run.url])].sort(byText);
      const better =
        !earlier ||
        (byTier(finding, earlier.finding) ||
          finding.witness.length - earlier.finding.witness.length ||
          byText(run.url, earlier.run.url)) < 0;
      const rule = run.rules.find(({ id }) => id === finding.property);
      groups.set(finding.id, better ? { finding, run, rule, urls } : { ...earlier, urls });
    }
  }
  return [...groups.values()].sort(
    ({ finding: a }, { finding: b }) => byTier(a, b) || byText(a.property, b.property) || byText(a.id, b.id),
  );
}

/** `navigation-consistent` between pages, which the run of one page cannot see. */

import type { Finding } from "../core/findings/finding.ts";
import { pageKey } from "../core/findings/gate/reach.ts";
import { byText } from "../core/findings/group.ts";
import { isBetweenPages } from "../core/findings/replayable.ts";
import type { RunResult } from "../core/findings/result.ts";
import { swappedLinks } from "../core/model/navigation.ts";
import { findingId } from "../core/properties/monitors.ts";
import { explainSwap, navigationConsistent } from "../core/properties/navigation/consistent.ts";

const { id: property, tier, basis } = navigationConsistent;

/**
 * Each page's navigation is held against that of the first page to have it, in the same window size. The order of the
 * runs does not matter, nor does doing this twice, so merged shards give the findings of one run.
 */
export function withNavigationOrder(runs: readonly RunResult[]): RunResult[] {
  const standards = new Map<string, { url: string; links: string[] }>();
  const added = new Map<RunResult, Map<string, Finding>>();
  for (const run of runs.toSorted((a, b) => byText(pageKey(a.url), pageKey(b.url)))) {
    const findings = new Map<string, Finding>();
    added.set(run, findings);
    if (!run.rules.some(({ id }) => id === property)) continue;
    for (const { signature, name, links } of run.navigation ?? []) {
      const key = JSON.stringify([signature, run.viewport?.width]);
      const standard = standards.get(key) ?? { url: run.url, links };
      standards.set(key, standard);
      const swapped = standard.url !== run.url && swappedLinks(standard.links, links);
      if (!swapped) continue;
      const id = findingId(property, signature);
      const message = `${explainSwap(swapped)} Compare ${standard.url}.`;
      const target = { selector: "", role: "navigation", name };
      findings.set(id, {
        id,
        property,
        tier,
        basis,
        message,
        target,
        count: 1,
        witness: [],
        confirmation: "loaded",
        foundAtMs: 0,
      });
    }
  }
  return runs.map((run) => {
    const own = run.findings.filter((finding) => !isBetweenPages(finding));
    const between = [...(added.get(run)?.values() ?? [])].filter(({ id }) => !own.some((finding) => finding.id === id));
    return { ...run, findings: [...own, ...between] };
  });
}

import { groupFindings } from "../core/findings/group.ts";
import { mergeReports } from "../core/findings/shards.ts";
import { judgeAndRecord, loadPolicy } from "./gate.ts";
import { withNavigationOrder } from "./navigation-order.ts";
import type { GateOptions, Outcome } from "./options.ts";
import { readReport } from "./reports.ts";
import { resolveOptions } from "./resolve-options.ts";

/** Joins shards, as files or outcomes. With no gate options, each shard's own judgements stand. */
export async function merge(sources: readonly (string | Outcome)[], given: GateOptions = {}): Promise<Outcome> {
  const options = await resolveOptions(given);
  const policy = await loadPolicy(options);
  const outcomes: Outcome[] = [];
  for (const source of sources) outcomes.push(typeof source === "string" ? await readReport(source) : source);
  const merged = mergeReports(outcomes.map(({ report }) => report));
  const evidence = groupFindings(merged.runs).flatMap(
    ({ finding, run }) =>
      outcomes
        .find(({ report }) => report.runs.includes(run))
        ?.evidence.find(({ findingId }) => findingId === finding.id) ?? [],
  );
  const whole = { ...merged, runs: withNavigationOrder(merged.runs) };
  const report = Object.values(policy).some(Boolean) ? await judgeAndRecord(whole, policy, options) : whole;
  return { ...outcomes.find(({ browser }) => browser), report, evidence };
}

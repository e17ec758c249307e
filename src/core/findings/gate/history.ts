import { z } from "zod";
import { readStored } from "../../files/stored.ts";
import { hasKey } from "../checks.ts";
import { conditionOfFinding } from "../condition.ts";
import type { Finding } from "../finding.ts";
import type { GatedReport } from "../gated-report.ts";
import { byText } from "../group.ts";
import type { RunResult } from "../result.ts";
import { isUntested } from "../verdict.ts";
import { CHECKS_VERSION, isNewerThan } from "./checks-version.ts";
import { gotAsFarAs, hadProperty, idsOf, pageKey, reachOf, reachSchema } from "./reach.ts";
import { setupChanges } from "./setup.ts";

const HISTORY_VERSION = 1;
export const HISTORY_LENGTH = 20;

export const historySchema = z.object({
  formatVersion: z.literal(HISTORY_VERSION),
  /** Oldest first. `found` has the id of every finding, those seen once included. */
  runs: z.array(
    reachSchema.extend({
      at: z.string(),
      found: z.array(z.string()),
      checksVersion: z.int().optional(),
      /** By page: the conditions under which every state was checked. */
      conditions: z.record(z.string(), z.string()).optional(),
    }),
  ),
});

export type History = z.infer<typeof historySchema>;

export const EMPTY_HISTORY: History = { formatVersion: HISTORY_VERSION, runs: [] };

export const readHistory = (input: Uint8Array | string, name: string): History =>
  readStored(input, { name, kind: "a Tabwitness history", schema: historySchema, version: HISTORY_VERSION });

export const printHistory = (history: History): string => `${JSON.stringify(history)}\n`;

/** A page that could not be tested passed nothing, and a run of only such pages does not push a real one out. */
export function recordRun(history: History, report: GatedReport, at: Date): History {
  const runs = report.runs.filter((run) => !isUntested(run));
  if (runs.length === 0) return history;
  const found = [...new Set(runs.flatMap(({ findings }) => findings.map(({ id }) => id)))].sort(byText);
  const conditions = Object.fromEntries(runs.map(({ url, checks }) => [pageKey(url), checks?.conditions ?? ""]));
  const record = {
    at: at.toISOString(),
    ...reachOf({ ...report, runs }),
    found,
    checksVersion: CHECKS_VERSION,
    conditions,
  };
  return { ...history, runs: [...history.runs, record].slice(-HISTORY_LENGTH) };
}

/** When a recent run, set up alike, looked where this finding is and did not find it. */
export function lastPassed(
  history: History,
  finding: Finding,
  run: RunResult,
  report: GatedReport,
): string | undefined {
  const condition = conditionOfFinding(finding);
  return history.runs
    .slice(-HISTORY_LENGTH)
    .findLast(
      (earlier) =>
        setupChanges(earlier.setup, report.setup ?? {}).length === 0 &&
        hadProperty(earlier, finding.property) &&
        !isNewerThan(finding, earlier.checksVersion) &&
        gotAsFarAs(finding, run, earlier) &&
        (!condition || hasKey(earlier.conditions?.[pageKey(run.url)], condition)) &&
        !idsOf(finding).some((id) => earlier.found.includes(id)),
    )?.at;
}

import { joinChecks } from "../findings/checks.ts";
import type { Coverage, RunResult } from "../findings/result.ts";
import type { Settings } from "../settings/settings.ts";
import type { RunRecord } from "./commands.ts";
import { frontierSchema } from "./frontier.ts";
import type { Task } from "./task.ts";

/** Other tasks may hold a password, so they are not stored. */
export const isResumable = ({ kind }: Task): boolean => ["explore", "check", "replay", "watch"].includes(kind);

/** The task that goes on with a stored run. Throws, with the reason, if nothing can. */
export function taskToResume(stored: StoredRun): Task {
  if (stored.record.status === "ended" && stored.record.result.stats.stoppedBecause === "complete") {
    throw new Error("That run is complete, so there is nothing to resume.");
  }
  if (!stored.task) throw new Error("That kind of run cannot be resumed. Start it again.");
  if (stored.task.kind !== "explore") return stored.task;
  // Another version may have left a frontier that this one cannot read. The search then starts again.
  return { ...stored.task, frontier: frontierSchema.safeParse(stored.task.frontier).data };
}

/** A task with no frontier goes over the same ground first. It gets that time on top of its budget. */
export const settingsToResume = ({ record: { settings, result } }: StoredRun, task: Task): Settings => ({
  ...settings,
  budgetMs: settings.budgetMs + (task.kind === "explore" && task.frontier ? 0 : result.stats.durationMs),
  // Consent to write is for one run only.
  allowWrites: false,
  allowDestructive: false,
});

function addTallies(earlier: RunResult["properties"], later: RunResult["properties"]): RunResult["properties"] {
  const sums = structuredClone(later);
  for (const [id, tally] of Object.entries(earlier)) {
    const sum = sums[id] ?? { triggered: 0, held: 0, violated: 0, inconclusive: 0 };
    for (const key of ["triggered", "held", "violated", "inconclusive"] as const) sum[key] += tally[key];
    sums[id] = sum;
  }
  return sums;
}

function addWrites(writes: RunResult["blocked"]): RunResult["blocked"] {
  const sums = new Map<string, RunResult["blocked"][number]>();
  for (const write of writes) {
    const key = `${write.method} ${write.endpoint}`;
    sums.set(key, { ...write, count: write.count + (sums.get(key)?.count ?? 0) });
  }
  return [...sums.values()];
}

function joinControls(...parts: RunResult["coverage"][]): Coverage["behindWrites"] {
  const controls = parts.flatMap((coverage) => coverage?.behindWrites ?? []);
  return controls.length > 0 ? [...new Map(controls.map((each) => [JSON.stringify(each), each])).values()] : undefined;
}

/** Keeps what the earlier part of a run found and this part has not found again, or not confirmed again. */
export function withEarlier(result: RunResult, earlier: RunResult): RunResult {
  const findings = new Map(earlier.findings.map((finding) => [finding.id, finding]));
  for (const finding of result.findings) {
    if (finding.tier === "violation" || findings.get(finding.id)?.tier !== "violation")
      findings.set(finding.id, finding);
  }
  const rules = new Map([...earlier.rules, ...result.rules].map((rule) => [rule.id, rule]));
  const sum = (key: "steps" | "searchSteps" | "durationMs"): number =>
    (earlier.stats[key] ?? 0) + (result.stats[key] ?? 0);
  const states = earlier.stats.states + Math.max(result.stats.states - 1, 0);
  return {
    ...result,
    properties: addTallies(earlier.properties, result.properties),
    coverage: result.coverage && { ...result.coverage, behindWrites: joinControls(earlier.coverage, result.coverage) },
    blocked: addWrites([...earlier.blocked, ...result.blocked]),
    warnings: [
      ...new Set([...earlier.warnings.filter((text) => !text.startsWith("The run ended")), ...result.warnings]),
    ],
    links: [...new Set([...earlier.links, ...result.links])],
    stats: {
      ...result.stats,
      steps: sum("steps"),
      searchSteps: sum("searchSteps"),
      durationMs: sum("durationMs"),
      timeMs: undefined,
      states,
    },
    findings: [...findings.values()],
    rules: [...rules.values()],
    checks: joinChecks(earlier.checks, result.checks),
    // A resumed run does not walk the Tab path again.
    pageMap: earlier.pageMap?.stops.length
      ? { ...earlier.pageMap, marks: [...earlier.pageMap.marks, ...(result.pageMap?.marks ?? [])] }
      : result.pageMap,
  };
}

export interface StoredRun {
  record: RunRecord;
  /** What `resume` does again. Absent for imported runs, and for tasks that may hold a password. */
  task?: Task;
  /** How many of its steps are stored. */
  timelineLength: number;
}

import type { Finding } from "../findings/finding.ts";
import { groupFindings } from "../findings/group.ts";
import type { RunResult } from "../findings/result.ts";
import { REDACTED } from "../findings/url-secrets.ts";
import { replaySettings } from "../report/bundle/manifest.ts";
import type { WitnessAction } from "../trace/action.ts";
import { chooseFindings } from "./choose-findings.ts";
import type { FinishedRun } from "./follow-run.ts";
import type { Outcome, ReplayOptions } from "./options.ts";
import { outcomeOf } from "./outcome.ts";
import { onOrigin, readAddress, withPages } from "./pages.ts";
import { readReport } from "./reports.ts";
import { jobsFor, withRunners } from "./run-jobs.ts";
import { resolveOptions } from "./settings.ts";

/** Each finding takes a load, its keys and a patient wait, so a fixed budget would cut a long list short. */
const BUDGET_PER_FINDING_MS = 15_000;

function addressFor(run: RunResult, { url, origin }: ReplayOptions): string {
  if (url !== undefined) return url;
  if (run.url.includes(REDACTED)) {
    throw new Error(`A secret was taken out of ${run.url}. Give the whole address with --url.`);
  }
  if (origin === undefined) return run.url;
  const address = readAddress(origin);
  if (!("url" in address) || !/^https?:/i.test(run.url))
    throw new Error("--origin is for sites. For files, use --url.");
  return onOrigin(run.url, new URL(address.url).origin);
}

async function withTypedText(finding: Finding, { typedText }: ReplayOptions): Promise<Finding> {
  const witness: WitnessAction[] = [];
  for (const action of finding.witness) {
    const text = "typed" in action ? await typedText?.(finding, action.typed) : undefined;
    witness.push(text ? { text } : action);
  }
  return { ...finding, witness };
}

/** What a person typed stays out of this report, as it did of the first. The evidence would show it. */
function withoutTypedText(run: FinishedRun, originals: readonly Finding[]): FinishedRun {
  const typed = new Map(
    originals.filter(({ witness }) => witness.some((action) => "typed" in action)).map((one) => [one.id, one]),
  );
  return {
    ...run,
    result: { ...run.result, findings: run.result.findings.map((finding) => typed.get(finding.id) ?? finding) },
    evidence: run.evidence.filter(({ findingId }) => !typed.has(findingId)),
  };
}

/**
 * Replays the findings of a bundle, a JSON report or an earlier outcome, each on the page and in the size that showed
 * it. Each run's `replays` say how they went, and its `findings` are those that still fail.
 */
export async function replay(source: string | Outcome, given: ReplayOptions = {}): Promise<Outcome> {
  const { report, settings } = typeof source === "string" ? await readReport(source) : source;
  const chosen = given.findings && chooseFindings(report, given.findings);
  const groups = groupFindings(report.runs).filter(({ finding }) => chosen?.includes(finding.id) ?? true);
  if (groups.length === 0) throw new Error("There are no findings to replay.");
  const plan = new Map<RunResult, Finding[]>();
  for (const { run } of groups) plan.set(run, []);
  if (given.url !== undefined && new Set([...plan.keys()].map(({ url }) => url)).size > 1) {
    throw new Error("The findings are on several pages. Move them all with --origin, or choose some with --finding.");
  }
  const addresses = [...plan.keys()].map((run) => addressFor(run, given));
  for (const { run, finding } of groups) plan.get(run)?.push(await withTypedText(finding, given));

  const stored = replaySettings(settings);
  const options = await resolveOptions({
    ...stored,
    ...given,
    budgetMs:
      given.budgetMs ?? BUDGET_PER_FINDING_MS * (1 + Math.max(...[...plan.values()].map(({ length }) => length))),
    exclude: [...(stored.exclude ?? []), ...(given.exclude ?? [])],
    redact: [...(stored.redact ?? []), ...(given.redact ?? [])],
  });
  const finished = await withPages(addresses, (pages) => {
    const jobs = [...plan].flatMap(([{ viewport, colorScheme }, findings], index) =>
      pages
        .filter(({ name }) => name === addresses[index])
        .flatMap((page) => jobsFor(page, { kind: "replay", findings }, { viewport, colorScheme, ...given })),
    );
    return withRunners(options, (runJobs) => runJobs(jobs));
  });
  const originals = groups.map(({ finding }) => finding);
  return outcomeOf(
    finished.map((run) => withoutTypedText(run, originals)),
    options,
  );
}

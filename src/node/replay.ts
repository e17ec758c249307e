import { existsSync, statSync } from "node:fs";
import path from "node:path";
import type { Finding } from "../core/findings/finding.ts";
import { withScheme } from "../core/findings/gate/reach.ts";
import type { GatedReport } from "../core/findings/gated-report.ts";
import { type FindingGroup, groupFindings } from "../core/findings/group.ts";
import { isShownByKeys } from "../core/findings/replayable.ts";
import type { RunResult } from "../core/findings/result.ts";
import { isRedacted } from "../core/privacy/marks.ts";
import { redact } from "../core/privacy/redactor.ts";
import { settingsToReplay } from "../core/report/bundle/manifest.ts";
import { CEILING_MS } from "../core/settings/ceiling.ts";
import type { WitnessAction } from "../core/trace/action.ts";
import { chooseFindings } from "./choose-findings.ts";
import { wholePath } from "./folder-names.ts";
import type { FinishedRun } from "./follow-run.ts";
import type { Outcome, ReplayOptions } from "./options.ts";
import { outcomeOf } from "./outcome.ts";
import { presentName } from "./page-names.ts";
import { onOrigin, readAddress, withPages } from "./pages.ts";
import { wholeAddressOf } from "./redaction.ts";
import { readReport } from "./reports.ts";
import { resolveOptions } from "./resolve-options.ts";
import { jobsFor, withRunners } from "./run-jobs.ts";

/** Each finding takes a load, its keys and a patient wait, so a fixed budget would cut a long list short. */
const BUDGET_PER_FINDING_MS = 15_000;

interface PageReplay extends Pick<RunResult, "viewport" | "colorScheme"> {
  address: string;
  findings: Finding[];
  /** Those that reported them. */
  runs: Set<RunResult>;
}

const idsIn = (runs: Set<RunResult>): string[] => [...runs].flatMap(({ findings }) => findings.map(({ id }) => id));

/** All that keys can show, or those of them that `names` pick out. */
export function findingsToReplay(report: GatedReport, names: readonly string[] | undefined): FindingGroup[] {
  const chosen = names && chooseFindings(report, names);
  return groupFindings(report.runs).filter(
    ({ finding }) => (chosen?.includes(finding.id) ?? true) && isShownByKeys(finding),
  );
}

const startOf = ({ finding, run }: FindingGroup, { runs }: GatedReport): string =>
  wholePath(
    presentName(
      wholeAddressOf(finding) ?? finding.url ?? run.url,
      runs.map(({ url }) => url),
    ),
  );

/** The folders that were explored, outermost first. A page that was reached from one needs it as its site's root. */
const foldersOf = ({ runs }: GatedReport): string[] =>
  runs
    .map(({ url }) => path.resolve(wholePath(url)))
    .filter((file) => existsSync(file) && statSync(file).isDirectory())
    .sort((a, b) => a.length - b.length);

/** `url` is the whole address of a page that the report names without its secrets. */
const completes = (url: string, page: string): boolean => isRedacted(page) && redact({ url }).url === page;

function addressFor(page: string, { url, origin }: ReplayOptions, isOnlyPage: boolean): string {
  if (url !== undefined && (isOnlyPage || completes(url, page))) return url;
  if (isRedacted(page)) {
    throw new Error(`A secret was taken out of ${page}. Give the whole address with --url.`);
  }
  if (origin === undefined) return page;
  const address = readAddress(origin);
  const earlier = withScheme(page);
  if (!("url" in address) || !/^https?:/i.test(earlier))
    throw new Error("--origin is for sites. For files, use --url.");
  return onOrigin(earlier, new URL(address.url).origin);
}

async function withTypedText(finding: Finding, { typedText }: ReplayOptions, supplied: string[]): Promise<Finding> {
  const witness: WitnessAction[] = [];
  for (const action of finding.witness) {
    const text = "typed" in action ? await typedText?.(finding, action.typed) : undefined;
    if (text) supplied.push(text);
    witness.push(text ? { text } : action);
  }
  return { ...finding, witness };
}

/** Evidence is taken at the moment of the fault, before Orca has finished speaking. */
function withOrcaInEvidence(run: FinishedRun): FinishedRun {
  const said = new Map(run.result.replays?.flatMap(({ steps = [] }) => steps.map(({ index, orca }) => [index, orca])));
  const evidence = run.evidence.map((each) => ({
    ...each,
    steps: each.steps.map((step) => ({ ...step, entry: { ...step.entry, orca: said.get(step.entry.index) } })),
  }));
  return { ...run, evidence };
}

/**
 * Replays the findings of a bundle, a JSON report or an earlier outcome, each on the page and in the size that showed
 * it. Each run's `replays` say how they went, and its `findings` are those that still fail.
 */
export async function replay(source: string | Outcome, given: ReplayOptions = {}): Promise<Outcome> {
  const { report, settings } = typeof source === "string" ? await readReport(source) : source;
  const groups = findingsToReplay(report, given.findings);
  if (groups.length === 0) throw new Error("There are no findings to replay.");
  const startsOfGroups = new Map(groups.map((group) => [group, startOf(group, report)]));
  const starts = [...new Set(startsOfGroups.values())];
  const { url, screenReader } = given;
  if (screenReader !== undefined && screenReader !== "orca") throw new Error('screenReader: Expected "orca".');
  if (url !== undefined && starts.length > 1 && !starts.some((page) => completes(url, page))) {
    throw new Error("The findings are on several pages. Move them all with --origin, or choose some with --finding.");
  }
  const secrets: string[] = [];
  const byPage = new Map<string, PageReplay>();
  for (const [group, start] of startsOfGroups) {
    const { viewport, colorScheme } = group.run;
    const page = { address: addressFor(start, given, starts.length === 1), viewport, colorScheme };
    const visit = byPage.get(JSON.stringify(page)) ?? { ...page, findings: [], runs: new Set() };
    visit.runs.add(group.run);
    visit.findings.push(await withTypedText(group.finding, given, secrets));
    byPage.set(JSON.stringify(page), visit);
  }
  const visits = [...byPage.values()];

  const stored = settingsToReplay(report, settings);
  // A screen reader is waited for at every key.
  const perFindingMs = screenReader ? CEILING_MS : BUDGET_PER_FINDING_MS;
  const options = await resolveOptions({
    ...stored,
    ...given,
    budgetMs: given.budgetMs ?? perFindingMs * (1 + Math.max(...visits.map(({ findings }) => findings.length))),
    exclude: [...(stored.exclude ?? []), ...(given.exclude ?? [])],
    redact: [...(stored.redact ?? []), ...(given.redact ?? [])],
  });
  const finished = await withPages(
    visits.map(({ address }) => address),
    (pages) => {
      const jobs = visits.flatMap(({ address, viewport, colorScheme, findings, runs }) =>
        pages
          .filter((page) => page.given === address)
          .flatMap((page) =>
            jobsFor(
              page,
              { kind: "replay", findings, otherIds: idsIn(runs), secrets, screenReader },
              { viewport, colorScheme, ...given },
            ),
          ),
      );
      return withRunners(options, (runJobs) => runJobs(jobs));
    },
    given.url === undefined ? foldersOf(report) : [],
  );
  return outcomeOf(screenReader ? finished.map(withOrcaInEvidence) : finished, options);
}

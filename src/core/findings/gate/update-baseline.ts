import { InputError } from "../../files/stored.ts";
import { hasKey, isCheckOf, joinChecks, joinKeys, unionOf } from "../checks.ts";
import { conditionOfFinding } from "../condition.ts";
import type { Finding } from "../finding.ts";
import type { GatedReport } from "../gated-report.ts";
import { byText, groupFindings } from "../group.ts";
import type { RunResult } from "../result.ts";
import { shortRoute } from "../route.ts";
import { searchedFully } from "./absence.ts";
import {
  type Baseline,
  type BaselineEntry,
  ignoreOf,
  type PageChecks,
  type PageInstances,
  reviewEntryOf,
} from "./baseline.ts";
import { allTested } from "./gate.ts";
import { isAxeRule } from "./modes.ts";
import { hadProperty, idsOf, listOfPages, pageKey, type Reach, reachOf, runsOn } from "./reach.ts";
import { setupChanges } from "./setup.ts";

/** The entries that an earlier, longer run found are kept, so its reach still stands. */
function furthest(before: Reach["pages"], now: Reach["pages"]): Reach["pages"] {
  const pages = { ...before };
  for (const [page, extent] of Object.entries(now)) {
    const earlier = before[page] ?? 0;
    pages[page] = earlier === "complete" || extent === "complete" ? "complete" : Math.max(earlier, extent);
  }
  return pages;
}

function instancesOf({ target, occurrences }: Finding): PageInstances[] {
  if (!occurrences) return [];
  const { alike, instances } = occurrences;
  const openers = new Set(instances.flatMap(({ opener }) => opener ?? [])).size || undefined;
  const [step, ...otherSteps] = new Set(instances.map((instance) => instance.step));
  const checks = joinKeys(instances.map(({ check }) => check));
  return [{ selector: target.selector, alike, openers, checks, step: otherSteps.length > 0 ? undefined : step }];
}

const joinInstances = (a: PageInstances, b: PageInstances): PageInstances => ({
  selector: a.selector,
  alike: Math.max(a.alike, b.alike),
  openers: Math.max(a.openers ?? 0, b.openers ?? 0) || undefined,
  checks: unionOf(a.checks, b.checks),
  step: a.step === b.step ? a.step : undefined,
});

/** What the runs of a page checked. Of a page that was searched to its end, only a known finding needs `held`. */
function checksOf(runs: readonly RunResult[], entries: readonly BaselineEntry[]): PageChecks | undefined {
  const joined = runs.map(({ checks }) => checks).reduce(joinChecks, undefined);
  if (!joined) return undefined;
  const { present, doubted, ...checks } = joined;
  if (!runs.every(searchedFully)) return checks;
  const held = checks.held.split(" ").filter((check) => entries.some(({ id }) => isCheckOf(id, check)));
  return { ...checks, held: joinKeys(held) };
}

/** Accepts all that the report found. An entry goes only when a full search of each of its pages did not find it. */
export function updateBaseline(baseline: Baseline, report: GatedReport): Baseline {
  const { runs, fingerprintVersion } = report;
  if (!allTested(runs)) {
    throw new InputError("The baseline was left as it was, because a page could not be tested.");
  }
  const reach = reachOf(report);
  const sameSetup = setupChanges(baseline.setup, reach.setup).length === 0;
  const searched = (page: string): boolean =>
    sameSetup && page in reach.pages && runsOn(page, runs).every(searchedFully);
  const replayed = runs.flatMap(({ replays = [] }) => replays);
  const groups = groupFindings(runs);
  const earlier = new Map(baseline.findings.map((entry) => [entry.id, entry]));

  const found = groups.map(({ finding, run, urls }): BaselineEntry => {
    const { id, property, tier, basis, confirmation, witness, trigger } = finding;
    const { role, name, locator, opener } = finding.target;
    const route = shortRoute(finding);
    const fresh = {
      id,
      property,
      tier,
      basis,
      confirmation,
      witness,
      trigger,
      route,
      target: { role, name, locator, opener },
    };
    const old = idsOf(finding).flatMap((former) => earlier.get(former) ?? [])[0];
    // A witness that still works stays, so that the diff shows only what changed. So does one that was confirmed once.
    const keep =
      old?.id === id &&
      (confirmation === "seen-once" || replayed.some((r) => r.findingId === old.id && r.status === "still-fails"));
    const first = (keep && old.pages[0]) || pageKey(run.url);
    const others = [...urls.map(pageKey), ...(old?.pages.filter((page) => !searched(page)) ?? [])].sort(byText);
    const pages = [...new Set([first, ...others])];
    const instances = pages.flatMap((page) => {
      const now = runsOn(page, runs).flatMap(({ findings }) => findings.filter((each) => each.id === id));
      const all = [...now.flatMap(instancesOf), ...(searched(page) ? [] : [old?.instances?.[page] ?? []].flat())];
      return all.length > 0 ? [[page, all.reduce(joinInstances)] as const] : [];
    });
    return {
      ...(keep ? old : fresh),
      place: finding.occurrences?.place,
      pages,
      instances: instances.length > 0 ? Object.fromEntries(instances) : undefined,
    };
  });
  const reported = new Set(groups.flatMap(({ finding }) => idsOf(finding)));
  const axeFinished = (page: string): boolean => !reach.axeCutShort?.includes(page);
  const lookedFor = ({ property, pages }: BaselineEntry): boolean =>
    hadProperty(reach, property) && pages.every(searched) && (!isAxeRule(property) || pages.every(axeFinished));
  const conditionFinished = (entry: BaselineEntry): boolean => {
    const condition = conditionOfFinding(entry);
    const own = entry.pages.flatMap((page) => runsOn(page, runs));
    return !condition || own.every(({ checks }) => hasKey(checks?.conditions, condition));
  };
  const unsettled = baseline.findings.filter(
    (entry) => !reported.has(entry.id) && !(lookedFor(entry) && conditionFinished(entry)),
  );
  const renamed = new Map(
    groups.flatMap(({ finding }) =>
      [ignoreOf(baseline, finding), reviewEntryOf(baseline, finding)].map((entry) => [entry, finding.id] as const),
    ),
  );
  const findings = [...found, ...unsettled];
  const checks = { ...baseline.checks };
  for (const page of Object.keys(reach.pages)) {
    const kept = sameSetup && !searched(page) ? checks[page] : undefined;
    const joined = joinChecks(kept, checksOf(runsOn(page, runs), findings));
    if (joined) checks[page] = joined;
  }
  return {
    ...baseline,
    ...reach,
    fingerprintVersion,
    pages: sameSetup ? furthest(baseline.pages, reach.pages) : { ...baseline.pages, ...reach.pages },
    axeCutShort: listOfPages([
      ...(reach.axeCutShort ?? []),
      ...(baseline.axeCutShort?.filter((page) => !searched(page)) ?? []),
    ]),
    ignores: baseline.ignores.map((ignore) => ({ ...ignore, id: renamed.get(ignore) ?? ignore.id })),
    ...(baseline.reviews && {
      reviews: baseline.reviews.map((review) => ({ ...review, id: renamed.get(review) ?? review.id })),
    }),
    findings,
    checks,
  };
}

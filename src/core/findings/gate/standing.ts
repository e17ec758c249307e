/** How a finding of one page compares with the baseline: by its id, its page and its instances. */

import { hasKey, type Instance, keyOf } from "../checks.ts";
import { conditionOfFinding } from "../condition.ts";
import type { Finding } from "../finding.ts";
import type { GateDecision, GatedReport, Setup } from "../gated-report.ts";
import type { RunResult } from "../result.ts";
import { isUnused } from "./absence.ts";
import { type Baseline, type BaselineEntry, ignoreOf, type PageInstances } from "./baseline.ts";
import { isNewerThan } from "./checks-version.ts";
import { isAxeRule } from "./modes.ts";
import { gotAsFarAs, hadProperty, idsOf, pageKey } from "./reach.ts";
import { activatedBy, isInList } from "./renamed.ts";
import { isAddedCondition, setupChanges } from "./setup.ts";

const KNOWN: GateDecision = { status: "known", fails: false };

/** A baseline that only holds ignores has seen no run, so there is no setup to differ from. */
export const changesSince = (baseline: Baseline | undefined, { setup }: GatedReport): string[] =>
  baseline && setup && Object.keys(baseline.pages).length > 0 ? setupChanges(baseline.setup, setup) : [];

/** What the baseline was made without, if it could not have held this finding. */
function whatIsNewer(finding: Finding, run: RunResult, setup: Setup, baseline: Baseline): string | undefined {
  if (!hadProperty(baseline, finding.property)) return "this property";
  const page = pageKey(run.url);
  const pages = page in baseline.pages ? [page] : Object.keys(baseline.pages);
  if (pages.every((each) => isNewerThan(finding, baseline.checks?.[each]?.version))) {
    return "this version of the property";
  }
  return isAddedCondition(run, baseline.setup, setup) ? "this viewport or colour scheme" : undefined;
}

/** Whether the baseline's run of this page made the check that shows the finding, or would have if it had been there. */
function wasLookedFor(finding: Finding, run: RunResult, baseline: Baseline, isKnownElsewhere: boolean): boolean {
  const page = pageKey(run.url);
  const checks = baseline.checks?.[page];
  const isComplete = baseline.pages[page] === "complete";
  const isOnLoad = finding.witness.length === 0;
  const wasChecked = ({ check, step }: Instance): boolean => hasKey(checks?.held, check) || hasKey(checks?.tried, step);
  const condition = conditionOfFinding(finding);
  // Conditions have a time of their own, so the steps of the search say nothing of them.
  if (condition && !hasKey(checks?.conditions, condition))
    return finding.occurrences?.instances.some(wasChecked) ?? false;
  // The steps of an older explorer do not compare with today's.
  if (!gotAsFarAs(finding, run, baseline) || !(checks || isComplete || isOnLoad)) return false;
  if (!checks || isOnLoad) return true;
  // Steps alone do not tell: a real application does not give quite the same search twice.
  if (finding.occurrences?.instances.some(wasChecked)) return true;
  if (activatedBy(finding).some(({ signature }) => isUnused(signature, checks))) return false;
  // A component that several pages share may be exercised on only one of them.
  return !hasKey(checks.seen, keyOf(finding.target.locator?.signature)) || (isComplete && !isKnownElsewhere);
}

/** The element's own id, where its selector is that alone. */
const ownIdOf = (selector = ""): string | undefined => /^#[\w-]+$/.exec(selector)?.[0];

const withoutPositions = (selector: string): string => selector.replace(/:nth-of-type\(\d+\)/g, "");

/** How a finding has spread on a page where the baseline knows it, if it has. */
function spreadOf(finding: Finding, known: PageInstances, page: string, baseline: Baseline): string | undefined {
  const { occurrences, target, property } = finding;
  const checks = baseline.checks?.[page];
  if (!occurrences || (isAxeRule(property) && baseline.axeCutShort?.includes(page))) return undefined;
  const unknown = occurrences.instances.filter(({ check }) => !hasKey(known.checks, check));
  const broken = unknown.find(({ check, step }) => step && hasKey(checks?.held, check));
  if (broken) return `${broken.name} passed when the baseline was made`;
  const isComplete = baseline.pages[page] === "complete";
  const { failing } = occurrences;
  if (failing > known.alike && (isComplete || finding.witness.length === 0)) {
    return `${failing} such elements fail, and the baseline has ${known.alike}`;
  }
  const openers = new Set(occurrences.instances.flatMap(({ opener }) => opener ?? []));
  const added = unknown.find(({ opener }) => opener && !hasKey(checks?.seen, opener));
  if (added && isComplete && openers.size > (known.openers ?? 0)) return `${added.name} is not in the baseline`;
  const [was, is] = [ownIdOf(known.selector), ownIdOf(target.selector)];
  const isAnother = was && is && was !== is && known.alike === 1 && finding.witness.length === 0 && !isInList(finding);
  return isAnother ? `the baseline has ${was}, and this is ${is}` : undefined;
}

/** Whether a page that the baseline does not have shows the same elements as one that it has, as a header does. */
function isShared(finding: Finding, { instances }: BaselineEntry): boolean {
  const { target, occurrences } = finding;
  if (!instances || !occurrences) return true;
  // A name is part of the id. An element with none is known by its selector.
  const isSame = ({ selector }: PageInstances): boolean =>
    target.name !== "" || isInList(finding) || withoutPositions(selector) === withoutPositions(target.selector);
  return Object.values(instances).some((known) => isSame(known) && occurrences.failing <= known.alike);
}

/** `fails` says whether the baseline lets it fail. Its tier or its mode may still spare it. */
export function standingOf(finding: Finding, run: RunResult, report: GatedReport, baseline: Baseline): GateDecision {
  const ignore = ignoreOf(baseline, finding);
  if (ignore) return { status: "ignored", fails: false, reason: ignore.reason };
  const page = pageKey(run.url);
  const isNewPage = !(page in baseline.pages);
  const extents = Object.values(baseline.pages);
  const listed = baseline.findings.find(({ id }) => idsOf(finding).includes(id));
  // "Seen once" is what a slow runner makes of a violation. Any other review finding that turns violation got worse.
  const worse = listed?.tier === "review" && listed.confirmation !== "seen-once" && finding.tier === "violation";
  const entry = worse ? undefined : listed;
  if (extents.length === 0) return entry ? KNOWN : { status: "new", fails: true };

  const newer = whatIsNewer(finding, run, report.setup ?? baseline.setup, baseline);
  if (newer) {
    return entry ? KNOWN : { status: "setup-changed", fails: false, reason: `the baseline was made without ${newer}` };
  }
  const failing = { status: changesSince(baseline, report).length > 0 ? "setup-changed" : "new", fails: true } as const;
  if (entry?.pages.includes(page)) {
    const known = entry.instances?.[page];
    const reason = known && spreadOf(finding, known, page, baseline);
    return reason ? { ...failing, reason } : KNOWN;
  }
  const isBeyond = isNewPage
    ? "crawl" in baseline.setup && extents.some((extent) => extent !== "complete")
    : !wasLookedFor(finding, run, baseline, entry !== undefined);
  if (entry) {
    const isKnown = isBeyond || (isNewPage && isShared(finding, entry));
    return isKnown ? KNOWN : { ...failing, reason: `the baseline has such a fault on other pages, but not on ${page}` };
  }
  return isBeyond && !worse
    ? { status: "newly-reached", fails: false, reason: "the baseline's run did not get here" }
    : failing;
}

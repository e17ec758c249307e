import type { Evidence, Snapshot } from "../findings/evidence.ts";
import type { GatedReport } from "../findings/gated-report.ts";

/** What every report and bundle is made from. A report that was stored as JSON has no evidence. */
export interface Contents {
  report: GatedReport;
  evidence: Evidence[];
}

export interface Selection {
  /** By default, all. */
  findingIds?: readonly string[];
  /** Those that the user ignores, where the report has no gate to say so. */
  ignoredIds?: readonly string[];
  screenshots?: boolean;
}

export const mapSnapshots = (
  evidence: Evidence,
  change: (snapshot: Snapshot, judged: "before" | "after") => Snapshot,
): Evidence => ({
  ...evidence,
  ...(evidence.before && { before: change(evidence.before, "before") }),
  after: change(evidence.after, "after"),
});

/** Traces are nearly all of the bulk, and only a bundle keeps them. */
export const withoutTraces = ({ report, evidence }: Contents): Contents => ({
  report,
  evidence: evidence.map((each) => ({ ...each, trace: [] })),
});

/** A choice of findings loses the gate, whose verdict was on them all. It counts the others, so that it hides none. */
function chosenFrom(
  { gate, ...report }: GatedReport,
  ids: readonly string[],
  ignoredIds: readonly string[],
): GatedReport {
  const isChosen = ({ findingId }: { findingId: string }): boolean => ids.includes(findingId);
  const runs = report.runs.map(({ pageMap, ...run }) => ({
    ...run,
    findings: run.findings.filter(({ id }) => ids.includes(id)),
    replays: run.replays?.filter(isChosen),
    ...(pageMap && { pageMap: { ...pageMap, marks: pageMap.marks.filter(isChosen) } }),
  }));
  const others = [...idsIn(report)].filter((id) => !ids.includes(id));
  const ignored = others.filter((id) => ignoredIds.includes(id) || gate?.findings[id]?.status === "ignored");
  const earlier = report.leftOut ?? { findings: 0, ignored: 0 };
  const leftOut = { findings: earlier.findings + others.length, ignored: earlier.ignored + ignored.length };
  return { ...report, runs, ...(leftOut.findings > 0 && { leftOut }) };
}

const idsIn = ({ runs }: GatedReport): Set<string> =>
  new Set(runs.flatMap(({ findings }) => findings.map(({ id }) => id)));

export const withoutPagePictures = (report: GatedReport): GatedReport => ({
  ...report,
  runs: report.runs.map((run) => (run.pageMap ? { ...run, pageMap: { ...run.pageMap, screenshot: undefined } } : run)),
});

/** Each finding that is left keeps one piece of evidence. */
export function select(
  contents: Contents,
  { findingIds, ignoredIds = [], screenshots = true }: Selection = {},
): Contents {
  const report = findingIds ? chosenFrom(contents.report, findingIds, ignoredIds) : contents.report;
  const wanted = idsIn(report);
  const evidence = contents.evidence
    .filter(({ findingId }) => wanted.delete(findingId))
    .map((each) => (screenshots ? each : mapSnapshots(each, ({ screenshot, ...snapshot }) => snapshot)));
  return { report: screenshots ? report : withoutPagePictures(report), evidence };
}

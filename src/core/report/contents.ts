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

/** A choice of findings loses the gate, whose verdict was on them all. */
function chosenFrom({ gate, ...report }: GatedReport, ids: readonly string[]): GatedReport {
  const runs = report.runs.map((run) => ({
    ...run,
    findings: run.findings.filter(({ id }) => ids.includes(id)),
    replays: run.replays?.filter(({ findingId }) => ids.includes(findingId)),
  }));
  return { ...report, runs };
}

/** Each finding that is left keeps one piece of evidence. */
export function select(contents: Contents, { findingIds, screenshots = true }: Selection = {}): Contents {
  const report = findingIds ? chosenFrom(contents.report, findingIds) : contents.report;
  const wanted = new Set(report.runs.flatMap(({ findings }) => findings.map(({ id }) => id)));
  const evidence = contents.evidence
    .filter(({ findingId }) => wanted.delete(findingId))
    .map((each) => (screenshots ? each : mapSnapshots(each, ({ screenshot, ...snapshot }) => snapshot)));
  return { report, evidence };
}

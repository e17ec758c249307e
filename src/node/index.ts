/** The package's Node API. */
export type { Evidence, TimelineEntry } from "../core/findings/evidence.ts";
export type { Finding, Rule } from "../core/findings/finding.ts";
export type { GatedReport as Report } from "../core/findings/gated-report.ts";
export type { JourneyResult } from "../core/findings/journey-result.ts";
export type { ReplayOutcome, RunResult, TranscriptLine } from "../core/findings/result.ts";
export type { WitnessAction } from "../core/trace/action.ts";
export { check } from "./check.ts";
export { type LoadedConfig, loadConfig } from "./config.ts";
export { explore } from "./explore.ts";
export { journey } from "./journey.ts";
export { merge } from "./merge.ts";
export type * from "./options.ts";
export { extensionFolder } from "./package.ts";
export { replay } from "./replay.ts";
export { type ReportPaths, readReport, renderBundle, renderReport, writeReports } from "./reports.ts";
export { keyboardSnapshot } from "./snapshot.ts";
export { type TranscriptOptions, transcript } from "./transcript.ts";

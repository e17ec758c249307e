/** The package's Node API. */
export type { Evidence, TimelineEntry } from "../findings/evidence.ts";
export type { Finding, Rule } from "../findings/finding.ts";
export type { GatedReport as Report } from "../findings/gated-report.ts";
export type { JourneyResult } from "../findings/journey-result.ts";
export type { ReplayOutcome, RunResult, TranscriptLine } from "../findings/result.ts";
export type { WitnessAction } from "../trace/action.ts";
export { check } from "./check.ts";
export { type LoadedConfig, loadConfig } from "./config.ts";
export { explore } from "./explore.ts";
export { journey } from "./journey.ts";
export { merge } from "./merge.ts";
export type * from "./options.ts";
export { extensionFolder } from "./package.ts";
export { replay } from "./replay.ts";
export { type ReportPaths, readReport, renderBundle, renderReport, writeReports } from "./reports.ts";
export { type TranscriptOptions, transcript } from "./transcript.ts";

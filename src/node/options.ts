import type { Evidence } from "../core/findings/evidence.ts";
import type { Finding } from "../core/findings/finding.ts";
import type { GatedReport } from "../core/findings/gated-report.ts";
import type { RunResult } from "../core/findings/result.ts";
import type { BROWSER_OPTIONS, EXPLORE_OPTIONS, GATE_OPTIONS } from "../core/options/schema.ts";
import type { Property } from "../core/properties/property.ts";
import type { RunEvent } from "../core/protocol/task.ts";
import type { OptionsOf } from "../core/settings/option.ts";
import type { Settings } from "../core/settings/settings.ts";

export interface Viewport {
  width: number;
  height: number;
}

export type ColorScheme = "light" | "dark";

/** `page` is the page's name in the report. */
export type PageEvent = { page: string } & (RunEvent | { type: "started" } | { type: "ended"; result: RunResult });

/** Which violations fail a run. The verdict is the report's `gate`. */
export interface GateOptions extends OptionsOf<typeof GATE_OPTIONS> {}

/** What every kind of run takes. */
export interface RunOptions
  extends GateOptions,
    OptionsOf<typeof BROWSER_OPTIONS>,
    Partial<Omit<Settings, "fromHere" | "allowTyping">> {
  /** Where journeys find the secrets that they type. By default, `process.env`. */
  env?: Record<string, string | undefined>;
  /** Your own properties, or the paths of modules that export them. */
  customProperties?: (string | Property)[];
  /** Stops the run, which then resolves with what it has found. */
  signal?: AbortSignal;
  onEvent?(event: PageEvent): void;
}

export interface ExploreOptions extends RunOptions, OptionsOf<typeof EXPLORE_OPTIONS> {
  /** With no `budgetMs`, go on until nothing is left, as the command does: five minutes at most, plus 30 s a further page. */
  toTheEnd?: boolean;
}

export interface JourneyOptions extends RunOptions {
  /** Begin on this URL or file instead. */
  url?: string;
  /** Begin on the same path of this origin. */
  origin?: string;
  /** Also run each journey by mouse, and compare. */
  paired?: boolean;
}

export interface ReplayOptions extends Omit<RunOptions, keyof GateOptions> {
  /** Another URL or file for the findings' page. */
  url?: string;
  /** Another origin for all their pages, such as "http://localhost:3000". */
  origin?: string;
  /** Only these, each by its id, the start of its id, or its property. */
  findings?: string[];
  /** Runs this screen reader beside the browser. Each of the run's `replays` then has its words, in `steps`. */
  screenReader?: "orca";
  /** Supplies what a person typed while they were watched, which is never recorded. */
  typedText?(finding: Finding, length: number): string | Promise<string>;
}

/** What a run takes in a page that a test has opened. */
export type TabOptions = Partial<Settings> &
  Omit<GateOptions, "updateBaseline"> &
  Pick<RunOptions, "signal" | "onEvent" | "customProperties">;

export interface Outcome {
  /** A page that could not be tested has `stats.stoppedBecause: "error"` and its `cause`. */
  report: GatedReport;
  /** The snapshots and steps behind each finding. */
  evidence: Evidence[];
  settings?: Settings;
  /** Its name and version. */
  browser?: string;
}

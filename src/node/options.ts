import type { Evidence } from "../core/findings/evidence.ts";
import type { Finding } from "../core/findings/finding.ts";
import type { GatedReport, GateMode } from "../core/findings/gated-report.ts";
import type { RunResult } from "../core/findings/result.ts";
import type { Property } from "../core/properties/property.ts";
import type { RunEvent } from "../core/protocol/task.ts";
import type { Settings } from "../core/settings/settings.ts";

export interface Viewport {
  width: number;
  height: number;
}

export type ColorScheme = "light" | "dark";

/** `page` is the page's name in the report. */
export type PageEvent = { page: string } & (RunEvent | { type: "started" } | { type: "ended"; result: RunResult });

/** Which violations fail a run. The verdict is the report's `gate`. */
export interface GateOptions {
  /** Modes by property id, `axe/<rule>` or `axe/*`. */
  properties?: Record<string, GateMode>;
  /** The mode of the properties that are not listed. */
  gate?: GateMode;
  /** The mode of every property that is not off. */
  gateOverride?: GateMode;
  bases?: Finding["basis"][];
  /** The path of the file of known and ignored findings. */
  baseline?: string;
  /** For `explore`: accept all that was found into the baseline. */
  updateBaseline?: boolean;
  /** The path of the file of recent runs, which `ratchet` reads and `explore` adds to. */
  history?: string;
}

/** What every kind of run takes. */
export interface RunOptions extends GateOptions, Partial<Omit<Settings, "fromHere" | "allowTyping">> {
  /** The path of Chrome, Chromium or Edge. By default, the one that is installed. */
  browser?: string;
  /** Shows the browser's window. */
  headed?: boolean;
  /** With several, each page is run in each. */
  viewport?: Viewport | Viewport[];
  colorScheme?: ColorScheme | ColorScheme[];
  /** How many browsers run pages side by side. */
  workers?: number;
  /** The path of a file of cookies and local storage, in Playwright's format. */
  storageState?: string;
  /** Sent to the start page's origin only. */
  headers?: Record<string, string>;
  /** The path of a journey that logs in first. It may write. */
  setup?: string;
  /** Where journeys find the secrets that they type. By default, `process.env`. */
  env?: Record<string, string | undefined>;
  /** Your own properties, or the paths of modules that export them. */
  customProperties?: (string | Property)[];
  /** Stops the run, which then resolves with what it has found. */
  signal?: AbortSignal;
  onEvent?(event: PageEvent): void;
}

export interface ExploreOptions extends RunOptions {
  /** How many more pages to reach by following links on the same origin. */
  crawl?: number;
  /** The URL or path of a sitemap whose pages are explored too. */
  sitemap?: string;
  /** Such as "1/3": the share of the pages to explore. */
  shard?: string;
  /** A folder that keeps each page's result. Given again, it resumes: finished pages are not run twice. */
  checkpoints?: string;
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

import type { Evidence } from "../findings/evidence.ts";
import type { GatedReport } from "../findings/gated-report.ts";
import type { RunResult } from "../findings/result.ts";
import type { Settings } from "../run/settings.ts";
import type { RunEvent } from "../run/task.ts";

export interface Viewport {
  width: number;
  height: number;
}

export type ColorScheme = "light" | "dark";

/** `page` is the page's name in the report. */
export type PageEvent = { page: string } & (RunEvent | { type: "started" } | { type: "ended"; result: RunResult });

/** What every kind of run takes. */
export interface RunOptions extends Partial<Omit<Settings, "fromHere" | "allowTyping">> {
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
  /** Stops the run, which then resolves with what it has found. */
  signal?: AbortSignal;
  onEvent?(event: PageEvent): void;
}

export interface ExploreOptions extends RunOptions {
  /** How many more pages to reach by following links on the same origin. */
  crawl?: number;
  /** The URL or path of a sitemap whose pages are explored too. */
  sitemap?: string;
  /** A folder that keeps each page's result. Given again, it resumes: finished pages are not run twice. */
  checkpoints?: string;
}

export interface Outcome {
  /** A page that could not be tested has `stats.stoppedBecause: "error"` and its `cause`. */
  report: GatedReport;
  /** The snapshots and steps behind each finding. */
  evidence: Evidence[];
}

import { type Command, InvalidArgumentError, Option } from "commander";
import type { GateMode } from "../../core/findings/gated-report.ts";
import type { ReportPaths } from "../reports.ts";

/** No flag has a default here, so that what was typed can be told from what the config says. */
export interface PageFlags {
  budget?: string;
  ready?: string;
  include?: string[];
  exclude?: string[];
  redact?: string[];
  disable?: string[];
  /** Commander makes these true unless `--no-…` is given. */
  axe: boolean;
  screenshots: boolean;
  allowWrites?: true;
  allowDestructive?: true;
  allowRequest?: string[];
  viewport?: string[];
  colorScheme?: string[];
  storageState?: string;
  setup?: string;
  header?: string[];
  browser?: string;
  headed?: true;
  verbose?: true;
}

export interface SearchFlags {
  strategy?: "guided" | "random";
  seed?: number;
  maxSteps?: number;
  crawl?: number;
  sitemap?: string;
  workers?: number;
  shard?: string;
  requireComplete?: true;
}

export interface GateFlags {
  /** False with `--no-config`. */
  config?: string | false;
  gate?: GateMode;
  baseline?: string;
  updateBaseline?: true;
  history?: string;
}

export type OutputFlags = ReportPaths;

const wholeNumber =
  (least: number) =>
  (text: string): number => {
    if (/^\s*-?\d{1,15}\s*$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number${Number.isFinite(least) ? `, ${least} or more` : ""}.`);
  };

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const listed = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(",").map((item) => item.trim()),
];

function flag<T>(flags: string, description: string, parse?: (value: string, earlier: T) => T): Option {
  const option = new Option(flags, description);
  return parse ? option.argParser(parse) : option;
}

const group = (heading: string, options: Option[]): Option[] => options.map((option) => option.helpGroup(heading));

export const searchFlags = (): Option[] =>
  group("Search:", [
    flag("--strategy <name>", "how keys are chosen (default: guided)").choices(["guided", "random"]),
    flag("--seed <n>", "the seed of the random strategy (default: 1)", wholeNumber(Number.NEGATIVE_INFINITY)),
    flag("--max-steps <n>", "the most steps for each page", wholeNumber(1)),
    flag("--crawl <n>", "follow links on the same origin to this many more pages", wholeNumber(0)),
    flag("--sitemap <url | file>", "explore the pages that this sitemap lists"),
    flag("--workers <n>", "pages run side by side, each in its own browser (default: 1)", wholeNumber(1)),
    flag("--shard <i/n>", "explore the i-th of n shares of the pages"),
    flag("--require-complete", "exit 2 if the budget cut a page short"),
  ]);

export const pageFlags = (): Option[] => [
  ...group("Page:", [
    flag("--budget <time>", "time for each page (default: 30s; a journey or a replay gets what it needs)"),
    flag("--ready <selector>", "wait for this before the first key"),
    flag("--include <selector>", "test only inside this (repeatable)", repeated),
    flag("--exclude <selector>", "leave this alone (repeatable)", repeated),
    flag("--disable <ids>", "turn off these properties or axe/<rule>s", listed),
    flag("--no-axe", "do not run axe-core's rules"),
    flag("--viewport <sizes>", "such as 1280x800,375x667; each is a run", listed),
    flag("--color-scheme <schemes>", "light, dark or light,dark; each is a run", listed),
    flag("--storage-state <file>", "cookies and local storage, in Playwright's format"),
    flag("--setup <file>", "a journey that logs in first; it may write"),
    flag("--header <name: value>", "sent to the start origin only (repeatable)", repeated),
    flag("--browser <path>", "the Chrome, Chromium or Edge executable"),
    flag("--headed", "show the browser's window"),
    flag("--verbose", "print each step to stderr"),
  ]),
  ...group("Safety and privacy:", [
    flag("--allow-request <endpoint>", 'let this write through, such as "POST /api/search" (repeatable)', repeated),
    flag("--allow-writes", "let all writes through"),
    flag("--allow-destructive", "with --allow-writes: also press controls that delete, pay or send"),
    flag("--redact <selector>", "keep this text and its pixels out of all output (repeatable)", repeated),
    flag("--no-screenshots", "take no pictures"),
  ]),
];

export const configFlags = (): Option[] =>
  group("Config and gate:", [
    flag("--config <file>", "default: tabwitness.config.json or .yaml in this folder"),
    flag("--no-config", "read no config file"),
  ]);

export const gateFlags = (): Option[] =>
  group("Config and gate:", [
    flag("--gate <mode>", "the mode of every property that is not off").choices([
      "off",
      "report",
      "ratchet",
      "enforce",
    ]),
    flag("--baseline <file>", "known and ignored findings, which do not fail the run"),
    flag("--history <file>", "recent runs, which ratchet reads and explore adds to"),
  ]);

export const updateFlags = (): Option[] =>
  group("Config and gate:", [flag("--update-baseline", "accept all that was found into the baseline")]);

export const outputFlags = (): Option[] =>
  group("Output (- for a file means stdout):", [
    flag("--json <file>", "the report, for programs"),
    flag("--bundle <file>", "a zip with the evidence, to open offline or replay"),
    flag("--html <file>", "one page that works offline"),
    flag("--markdown <file>", "for a pull request"),
    flag("--sarif <file>", "SARIF 2.1.0, for code scanning"),
    flag("--junit <file>", "JUnit XML"),
    flag("--vpat <file>", "an HTML worksheet for a conformance report"),
    flag("--playwright-tests <folder>", "a Playwright test for each finding"),
    flag("--puppeteer-tests <folder>", "a Puppeteer test for each finding"),
  ]);

export const findingFlags = (): Option[] => [
  flag("--finding <ids>", "only these: an id, the start of one, or a property", listed),
];

export function addFlags(command: Command, ...sets: (() => Option[])[]): Command {
  for (const option of sets.flatMap((set) => set())) command.addOption(option);
  return command;
}

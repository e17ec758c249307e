/** The options that only Node reads, and the schemas that are derived from all options. */

import { z } from "zod";
import { oneOrMany, viewportSchema } from "../files/values.ts";
import { basisSchema } from "../findings/finding.ts";
import { gateModeSchema } from "../findings/gated-report.ts";
import { SEVERITIES } from "../properties/severity.ts";
import { type Option, type OptionTable, oneOf, onOff, text, texts, wholeNumber } from "../settings/option.ts";
import { SETTINGS } from "../settings/settings.ts";

const file = { ...text, names: "file" } as const;
const size = z.object({ width: z.int().positive(), height: z.int().positive() });
const scheme = oneOf(["light", "dark"]);
const modes = z.record(z.string(), gateModeSchema);
const oneOrList = <T extends z.ZodType>(one: T, expected: string) =>
  z.union([one, z.array(one).min(1)], `Expected ${expected}, or a list of them`).optional();

/** Which violations fail a run. */
export const GATE_OPTIONS = {
  properties: { value: modes.optional(), written: modes, config: true, help: 'modes by id, "axe/<rule>" or "axe/*"' },
  gate: {
    value: gateModeSchema.optional(),
    written: gateModeSchema.exclude(["off"]),
    config: true,
    help: "the mode of every property that is not listed under properties",
  },
  gateOverride: {
    ...oneOf(gateModeSchema.options),
    flag: "--gate <mode>",
    group: "gate",
    help: "the mode of every property that is not off: off, report, ratchet or enforce",
  },
  bases: {
    value: z.array(basisSchema).optional(),
    written: oneOrMany(basisSchema),
    config: true,
    help: "only violations with one of these bases fail the run",
  },
  failOn: {
    ...oneOf(SEVERITIES),
    config: true,
    flag: "--fail-on <severity>",
    group: "gate",
    help: "only violations of this severity or worse fail the run: critical, serious, moderate or minor",
  },
  baseline: {
    ...file,
    config: true,
    flag: "--baseline <file>",
    group: "gate",
    help: "the file of known and ignored findings, which do not fail the run",
  },
  updateBaseline: {
    ...onOff(false),
    flag: "--update-baseline",
    group: "update",
    help: "accept all that was found into the baseline",
  },
  history: {
    ...file,
    config: true,
    flag: "--history <file>",
    group: "gate",
    help: "the file of recent runs, which ratchet reads and explore adds to",
  },
} as const satisfies OptionTable;

/** The browser, and how it gets into the site. */
export const BROWSER_OPTIONS = {
  viewport: {
    value: oneOrList(size, "{ width, height }"),
    written: oneOrMany(viewportSchema),
    typed: viewportSchema,
    list: "listed",
    config: true,
    flag: "--viewport <sizes>",
    help: "window sizes, such as 1280x800; each is a run",
  },
  colorScheme: {
    value: oneOrList(scheme.written, '"light" or "dark"'),
    written: oneOrMany(scheme.written),
    typed: scheme.typed,
    list: "listed",
    config: true,
    flag: "--color-scheme <schemes>",
    help: "light, dark or both; each is a run",
  },
  storageState: {
    ...file,
    config: true,
    flag: "--storage-state <file>",
    help: "a file of cookies and local storage, in Playwright's format",
  },
  setup: { ...file, config: true, flag: "--setup <file>", help: "a journey file that logs in first; it may write" },
  har: {
    ...file,
    config: true,
    flag: "--har <file>",
    help: "a HAR file, whose recorded answers are given to held writes",
  },
  headers: {
    value: z.record(z.string(), z.string()).optional(),
    list: "repeated",
    flag: "--header <name: value>",
    help: "sent to the start origin only",
  },
  browser: { ...text, flag: "--browser <path>", help: "the Chrome, Chromium or Edge executable" },
  headed: { ...onOff(false), flag: "--headed", help: "show the browser's window" },
  workers: {
    ...wholeNumber(1),
    config: true,
    flag: "--workers <n>",
    group: "search",
    help: "pages run side by side, each in its own browser (default: 1)",
  },
} as const satisfies OptionTable;

/** Which pages are explored. */
export const EXPLORE_OPTIONS = {
  crawl: {
    ...wholeNumber(0),
    config: true,
    flag: "--crawl <n>",
    group: "search",
    help: "follow links on the same origin to this many more pages",
  },
  sitemap: {
    ...text,
    names: "page",
    config: true,
    flag: "--sitemap <url | file>",
    group: "search",
    help: "explore the pages that this sitemap lists",
  },
  storybook: {
    ...text,
    names: "page",
    config: true,
    flag: "--storybook <url | folder>",
    group: "search",
    help: "explore each story of this Storybook, after its play function",
  },
  shard: { ...text, flag: "--shard <i/n>", group: "search", help: "explore the i-th of n shares of the pages" },
  /** A folder that keeps each page's result. Given again, it resumes: finished pages are not run twice. */
  checkpoints: text,
} as const satisfies OptionTable;

/** Only commands read these. */
export const COMMAND_OPTIONS = {
  urls: { ...texts, names: "page", config: true, help: "pages or files to explore when the command names none" },
  requireComplete: {
    ...onOff(false),
    config: true,
    flag: "--require-complete",
    group: "search",
    help: "exit 2 if part of a page was not exercised",
  },
} as const satisfies OptionTable;

const ALL = {
  ...SETTINGS,
  ...GATE_OPTIONS,
  ...BROWSER_OPTIONS,
  ...EXPLORE_OPTIONS,
  ...COMMAND_OPTIONS,
  /** The API takes properties as well as paths, and `loadCustomProperties` checks both. */
  customProperties: {
    ...texts,
    value: z.array(z.unknown()).optional(),
    names: "file",
    config: true,
    help: "modules that define your own properties",
  },
} as const satisfies OptionTable;

type All = typeof ALL;

export const OPTIONS: Record<keyof All, Option> = ALL;

type ConfigKey<K extends keyof All> = All[K] extends { config: infer Key } ? (Key extends string ? Key : K) : never;

export type Config = {
  [K in keyof All as ConfigKey<K>]?: All[K] extends { written: infer Written } ? z.output<Written> : never;
};

/** The options that a config file may set, each with its key there. */
export const CONFIG_OPTIONS = Object.entries(OPTIONS).flatMap(([name, option]) =>
  option.config ? [{ ...option, name, key: (option.config === true ? name : option.config) as keyof Config }] : [],
);

export const configSchema = z
  .strictObject({
    $schema: z.string(),
    ...Object.fromEntries(
      CONFIG_OPTIONS.map(({ key, value, written = value, help = "" }) => [key, written.describe(help)]),
    ),
  })
  .partial() as z.ZodType<Config>;

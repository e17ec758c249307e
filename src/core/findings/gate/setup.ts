import type { Settings } from "../../settings/settings.ts";
import { DEFAULT_STANDARD, STANDARDS } from "../../settings/standard.ts";
import type { Setup } from "../gated-report.ts";
import { byText } from "../group.ts";
import type { RunResult } from "../result.ts";
import { ALL_AXE_RULES, isAxeRule } from "./modes.ts";

export interface Variants {
  viewports: readonly NonNullable<RunResult["viewport"]>[];
  colorSchemes: readonly NonNullable<RunResult["colorScheme"]>[];
  crawl: number;
}

const list = (items: readonly string[]): string => [...new Set(items)].sort(byText).join(", ");

/** Naming a default changes nothing. */
const DEFAULTS: Setup = { viewport: "1280x800", colorScheme: "light", standard: DEFAULT_STANDARD };

/** The budget is left out: it decides how far a run gets, and that is recorded for each page. */
export function setupOf(settings: Settings, { viewports = [], colorSchemes = [], crawl }: Partial<Variants>): Setup {
  const setup = {
    strategy: settings.strategy,
    seed: settings.strategy === "random" ? String(settings.seed) : "",
    viewport: list(viewports.map(({ width, height }) => `${width}x${height}`)),
    colorScheme: list(colorSchemes),
    crawl: crawl ? String(crawl) : "",
    ready: settings.ready ?? "",
    include: list(settings.include),
    exclude: list(settings.exclude),
    redact: list(settings.redact),
    standard: settings.standard,
    axe: settings.axe && !settings.disabled.includes(ALL_AXE_RULES) ? "" : "false",
    disabled: list(settings.disabled.filter(isAxeRule)),
    allowWrites: settings.allowWrites ? "true" : "",
    allowRequests: list(settings.allowRequests),
  };
  return Object.fromEntries(Object.entries(setup).filter(([key, value]) => value && value !== DEFAULTS[key]));
}

/** Where a run looked, and by which standard, for a report with no manifest. Selectors joined by commas are one selector. */
export function settingsInSetup({ ready, include, exclude, redact, standard }: Setup = {}): Partial<Settings> {
  const asList = (selectors: string | undefined): string[] => (selectors ? [selectors] : []);
  return {
    ready,
    include: asList(include),
    exclude: asList(exclude),
    redact: asList(redact),
    standard: STANDARDS.find((each) => each === standard),
  };
}

export const setupChanges = (before: Setup, now: Setup): string[] =>
  Object.keys({ ...before, ...now })
    .filter((key) => before[key] !== now[key])
    .map((key) => `${key} was ${before[key] ?? "not set"}, and is now ${now[key] ?? "not set"}`);

/** The run is in a viewport or a colour scheme that was added, since `before`, to others that are still in use. */
export function isAddedCondition({ viewport, colorScheme }: RunResult, before: Setup, now: Setup): boolean {
  const own = { viewport: viewport && `${viewport.width}x${viewport.height}`, colorScheme };
  return Object.entries(own).some(([key, value = ""]) => {
    const [was = [], is = []] = [before, now].map((setup) => (setup[key] ?? DEFAULTS[key])?.split(", "));
    return is.includes(value) && !was.includes(value) && was.some((each) => is.includes(each));
  });
}

import path from "node:path";
import { z } from "zod";
import { durationSchema, viewportSchema, withoutUndefined } from "../../core/files/values.ts";
import { CONFIG_NAMES } from "../../core/options/config.ts";
import { type LoadedConfig, loadConfig } from "../config.ts";
import { splitSuffix } from "../pages.ts";
import type { GateFlags, PageFlags, SearchFlags } from "./flags.ts";

type Flags = Partial<PageFlags & SearchFlags & GateFlags>;

const colorSchemeSchema = z.enum(["light", "dark"], "Expected light or dark.");

function read<T>(flag: string, schema: z.ZodType<T>, text: string): T {
  const parsed = schema.safeParse(text);
  if (!parsed.success) throw new Error(`${flag} "${text}": ${parsed.error.issues[0]?.message}`);
  return parsed.data;
}

export function readHeader(text: string): [string, string] {
  const [, name, value] = /^([^:]+):(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new Error('--header: Expected "Name: value".');
  return [name.trim(), value.trim()];
}

/** The options that were typed, and no others. */
function typedOptions(flags: Flags): LoadedConfig {
  const { ready, include, exclude, redact, allowWrites, allowDestructive, storageState, browser, headed } = flags;
  const {
    strategy,
    seed,
    maxSteps,
    crawl,
    sitemap,
    workers,
    shard,
    requireComplete,
    baseline,
    updateBaseline,
    history,
  } = flags;
  if (allowDestructive && !allowWrites) throw new Error("--allow-destructive needs --allow-writes.");
  const options: LoadedConfig = {
    ...{ ready, include, exclude, redact, allowWrites, allowDestructive, storageState, browser, headed },
    ...{ strategy, seed, maxSteps, crawl, sitemap, workers, shard, requireComplete, baseline, updateBaseline, history },
    setup: flags.setup,
    gateOverride: flags.gate,
    budgetMs: flags.budget === undefined ? undefined : read("--budget", durationSchema, flags.budget),
    disabled: flags.disable,
    axe: flags.axe === false ? false : undefined,
    screenshots: flags.screenshots === false ? false : undefined,
    allowRequests: flags.allowRequest,
    viewport: flags.viewport?.map((text) => read("--viewport", viewportSchema, text)),
    colorScheme: flags.colorScheme?.map((text) => read("--color-scheme", colorSchemeSchema, text.toLowerCase())),
    headers: flags.header && Object.fromEntries(flags.header.map(readHeader)),
  };
  return withoutUndefined(options);
}

/** A flag takes the place of the config's key, but it only adds to these: one `--redact` must not undo the others. */
const ADDED_UP = ["exclude", "redact", "allowRequests"] as const;

export async function optionsOf(flags: Flags): Promise<LoadedConfig> {
  const typed = typedOptions(flags);
  const config = flags.config === false ? {} : await loadConfig(flags.config);
  const options = { ...config, ...typed };
  for (const key of ADDED_UP) options[key] = [...(config[key] ?? []), ...(typed[key] ?? [])];
  return options;
}

/** The config's `maxSteps` bounds a search. A run that is as long as its keys or its page would only break off. */
export const withoutStepLimit = ({ maxSteps, ...options }: LoadedConfig): LoadedConfig => options;

/** All that a run may read. `named` are the pages and files that its command names itself. */
export function inputsOf(flags: Flags, options: LoadedConfig, named: readonly (string | undefined)[]): string[] {
  const { urls = [], sitemap, storageState, setup, baseline, history, customProperties = [] } = options;
  const files = [...CONFIG_NAMES, flags.config, sitemap, storageState, setup, baseline, history, ...customProperties];
  // A page may have a query or a fragment, or be a folder.
  const pages = [...urls, ...named].flatMap((page) =>
    page ? [page, splitSuffix(page)[0], path.join(page, "index.html")] : [],
  );
  return [...files.filter((file) => typeof file === "string"), ...pages];
}

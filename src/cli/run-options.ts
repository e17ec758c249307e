import { z } from "zod";
import { durationSchema, viewportSchema } from "../config/values.ts";
import type { ExploreOptions } from "../node/options.ts";
import type { PageFlags, SearchFlags } from "./flags.ts";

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
export function optionsOf(flags: PageFlags & SearchFlags): ExploreOptions {
  const { ready, include, exclude, redact, allowWrites, allowDestructive, storageState, browser, headed } = flags;
  const { strategy, seed, maxSteps, crawl, sitemap, workers } = flags;
  if (allowDestructive && !allowWrites) throw new Error("--allow-destructive needs --allow-writes.");
  const options: ExploreOptions = {
    ...{ ready, include, exclude, redact, allowWrites, allowDestructive, storageState, browser, headed },
    ...{ strategy, seed, maxSteps, crawl, sitemap, workers },
    budgetMs: flags.budget === undefined ? undefined : read("--budget", durationSchema, flags.budget),
    disabled: flags.disable,
    axe: flags.axe ? undefined : false,
    screenshots: flags.screenshots ? undefined : false,
    allowRequests: flags.allowRequest,
    viewport: flags.viewport?.map((text) => read("--viewport", viewportSchema, text)),
    colorScheme: flags.colorScheme?.map((text) => read("--color-scheme", colorSchemeSchema, text.toLowerCase())),
    headers: flags.header && Object.fromEntries(flags.header.map(readHeader)),
  };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/** What a person chose for one origin. The panel writes it; the panel, the popup and the shortcut start runs from it. */
import { z } from "zod";
import { CEILING_MS } from "../core/settings/ceiling.ts";
import { type Settings, settingsSchema } from "../core/settings/settings.ts";

const VERSION = 1;

const preferencesSchema = z.object({
  version: z.literal(VERSION).default(VERSION),
  /** Consent to write is for one run, so it is never stored. */
  settings: settingsSchema.omit({ allowWrites: true, allowDestructive: true }).prefault({}),
  /** Whether Explore stops at `settings.budgetMs`. Where it is absent, any budget but the default was chosen. */
  hasBudget: z.boolean().optional(),
  /** Pictures of a person's own session are taken only if they ask. */
  watchPictures: z.boolean().default(false),
  /** Whether Watch draws in the page. */
  watchOverlay: z.boolean().default(true),
});

export type Preferences = z.infer<typeof preferencesSchema>;

export const DEFAULT_PREFERENCES: Preferences = preferencesSchema.parse({});

/** Local files have no origin, and count as one site. */
export function siteOf(url: string): string {
  const parsed = URL.parse(url);
  return parsed ? `${parsed.protocol}//${parsed.host}` : "";
}

export const preferencesKey = (site: string): string => `preferences:${site}`;

export function readPreferences(stored: unknown, site: string): Preferences {
  if (z.object({ version: z.number().gt(VERSION) }).safeParse(stored).success) {
    throw new Error(`The settings for ${site} were saved by a newer Tabwitness. Update it to use them.`);
  }
  return preferencesSchema.parse(stored);
}

export const hasBudget = ({ hasBudget: chosen, settings }: Preferences): boolean =>
  chosen ?? settings.budgetMs !== DEFAULT_PREFERENCES.settings.budgetMs;

/** With no budget, a guided search goes on to its end. Random keys have none. */
export const exploreSettings = (preferences: Preferences): Preferences["settings"] =>
  hasBudget(preferences) || preferences.settings.strategy === "random"
    ? preferences.settings
    : { ...preferences.settings, budgetMs: CEILING_MS };

export const watchSettings = ({ settings, watchPictures }: Preferences): Settings =>
  settingsSchema.parse({ ...settings, screenshots: watchPictures });

import { z } from "zod";
import { gateModeSchema } from "../core/findings/gated-report.ts";
import { settingsOf } from "../core/options/config.ts";
import type { Property } from "../core/properties/property.ts";
import { type Settings, settingsSchema } from "../core/settings/settings.ts";
import { loadCustomProperties } from "./custom-properties.ts";
import { checkHeaders } from "./login.ts";
import type { GateOptions, RunOptions } from "./options.ts";

/** What `resolveOptions` has read from disk. */
export interface Loaded {
  customProperties: Property[];
}

const size = z.object({ width: z.int().positive(), height: z.int().positive() });
const scheme = z.enum(["light", "dark"]);

const optionsSchema = settingsSchema.extend({
  workers: z.int().positive().optional(),
  crawl: z.int().nonnegative().optional(),
  viewport: z.union([size, z.array(size).min(1)], "Expected { width, height }, or a list of them").optional(),
  colorScheme: z.union([scheme, z.array(scheme).min(1)], 'Expected "light", "dark" or a list of them').optional(),
  gateOverride: gateModeSchema.optional(),
  properties: z.record(z.string(), gateModeSchema).optional(),
});

/**
 * Checks what a caller gave, and fills in the defaults. A property that is `disabled` and one whose mode is `off` are
 * the same thing, so each list is completed from the other.
 */
export async function resolveOptions<
  T extends Partial<Settings> & GateOptions & Pick<RunOptions, "customProperties" | "headers">,
>(given: T): Promise<T & Settings & Loaded> {
  checkHeaders(given.headers ?? {});
  const customProperties = await loadCustomProperties(given.customProperties);
  const options = { ...given, customProperties };
  const { error } = optionsSchema.safeParse(options);
  if (error) throw new Error(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}.`).join("\n"));
  const settings = settingsSchema.parse(options);
  if (settings.allowDestructive && !settings.allowWrites) throw new Error("allowDestructive needs allowWrites.");
  const modes = [...Object.entries(options.properties ?? {}), ...settings.disabled.map((id) => [id, "off"] as const)];
  if (modes.length === 0) return { ...options, ...settings };
  const ids = await (await import("./catalogue.ts")).propertyIds(
    modes.map(([name]) => name),
    customProperties,
  );
  const properties = Object.fromEntries(modes.map(([, mode], index) => [ids[index], mode]));
  return { ...options, ...settings, disabled: [], ...settingsOf({ properties }), properties };
}

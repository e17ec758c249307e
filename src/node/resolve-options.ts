import { settingsOf } from "../core/options/config.ts";
import { OPTIONS } from "../core/options/schema.ts";
import type { Property } from "../core/properties/property.ts";
import { schemaOf } from "../core/settings/option.ts";
import { type Settings, settingsSchema } from "../core/settings/settings.ts";
import { loadCustomProperties } from "./custom-properties.ts";
import { checkHeaders } from "./login.ts";
import type { GateOptions, RunOptions } from "./options.ts";

/** What `resolveOptions` has read from disk. */
export interface Loaded {
  customProperties: Property[];
}

const optionsSchema = schemaOf(OPTIONS);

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

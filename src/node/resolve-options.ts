import { readStored } from "../core/files/stored.ts";
import { harSchema, recordingsIn } from "../core/guard/har.ts";
import type { Recording } from "../core/guard/recordings.ts";
import { settingsOf } from "../core/options/config.ts";
import { OPTIONS } from "../core/options/schema.ts";
import type { Property } from "../core/properties/property.ts";
import { schemaOf } from "../core/settings/option.ts";
import { type Settings, settingsSchema } from "../core/settings/settings.ts";
import { loadCustomProperties } from "./custom-properties.ts";
import { readInput } from "./files.ts";
import { checkHeaders } from "./login.ts";
import type { GateOptions, RunOptions } from "./options.ts";

/** What `resolveOptions` has read from disk. */
export interface Loaded {
  customProperties: Property[];
  recordings?: Recording[];
}

async function readRecordings(name: string): Promise<Recording[]> {
  const { log } = readStored(await readInput(name), { name, kind: "a HAR file", schema: harSchema, version: Infinity });
  const recordings = recordingsIn(log.entries);
  if (recordings.length === 0)
    throw new Error(`${name} holds no answer to a write. Save the HAR file with its content.`);
  return recordings;
}

const optionsSchema = schemaOf(OPTIONS);

/**
 * Checks what a caller gave, and fills in the defaults. A property that is `disabled` and one whose mode is `off` are
 * the same thing, so each list is completed from the other.
 */
export async function resolveOptions<
  T extends Partial<Settings> & GateOptions & Pick<RunOptions, "customProperties" | "headers" | "har">,
>(given: T): Promise<T & Settings & Loaded> {
  checkHeaders(given.headers ?? {});
  const customProperties = await loadCustomProperties(given.customProperties);
  const { error } = optionsSchema.safeParse({ ...given, customProperties });
  if (error) throw new Error(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}.`).join("\n"));
  const options = { ...given, customProperties, recordings: given.har ? await readRecordings(given.har) : undefined };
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

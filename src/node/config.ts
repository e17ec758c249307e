import { existsSync } from "node:fs";
import path from "node:path";
import { CONFIG_NAMES, readConfig, settingsOf } from "../core/options/config.ts";
import { type COMMAND_OPTIONS, CONFIG_OPTIONS } from "../core/options/schema.ts";
import type { OptionsOf } from "../core/settings/option.ts";
import { loadCustomProperties } from "./custom-properties.ts";
import { readInput } from "./files.ts";
import type { ExploreOptions } from "./options.ts";
import { splitSuffix } from "./pages.ts";

export interface LoadedConfig extends ExploreOptions, OptionsOf<typeof COMMAND_OPTIONS> {}

function findConfig(): string | undefined {
  const [file, other] = CONFIG_NAMES.filter((name) => existsSync(name));
  if (other) throw new Error(`Both ${file} and ${other} are here. Keep one, or choose with --config.`);
  return file;
}

/** The options that a config file gives: by default the one in the working folder, if there is one. */
export async function loadConfig(file = findConfig()): Promise<LoadedConfig> {
  if (file === undefined) return {};
  const beside = (name: string): string =>
    path.isAbsolute(name) ? name : path.join(path.dirname(file), name.replaceAll("\\", "/"));
  const config = await readConfig(await readInput(file), file, async ({ properties = {}, customProperties }) => [
    ...(await (await import("./catalogue.ts")).knownProperties(Object.keys(properties))),
    ...(await loadCustomProperties(customProperties?.map(beside))),
  ]);
  const address = (name: string): string => (existsSync(beside(splitSuffix(name)[0])) ? beside(name) : name);
  const options = CONFIG_OPTIONS.filter(({ key }) => config[key] !== undefined).map(({ name, key, names }) => {
    if (!names) return [name, config[key]];
    const [paths, locate] = [config[key] as string | string[], names === "page" ? address : beside];
    return [name, typeof paths === "string" ? locate(paths) : paths.map(locate)];
  });
  return { ...Object.fromEntries(options), ...settingsOf(config) };
}

/** Lays options over a config's. Their `properties` change only those that they name, and can turn one back on. */
export function overConfig<T extends Pick<LoadedConfig, "properties">>(
  config: LoadedConfig,
  ...layers: (T | undefined)[]
): LoadedConfig & Partial<T> {
  if (!layers.some((layer) => layer?.properties)) return Object.assign({}, config, ...layers);
  // `resolveOptions` derives these from the modes again.
  const derived = settingsOf(config);
  const base = Object.entries(config).filter(([name]) => !(name in derived));
  const properties = Object.assign({}, config.properties, ...layers.map((layer) => layer?.properties));
  return Object.assign(Object.fromEntries(base), ...layers, { properties });
}

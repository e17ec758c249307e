import { existsSync } from "node:fs";
import path from "node:path";
import { withoutUndefined } from "../core/files/values.ts";
import { CONFIG_NAMES, readConfig, settingsOf } from "../core/options/config.ts";
import { loadCustomProperties } from "./custom-properties.ts";
import { readInput } from "./files.ts";
import type { ExploreOptions } from "./options.ts";
import { splitSuffix } from "./pages.ts";

export interface LoadedConfig extends ExploreOptions {
  urls?: string[];
  requireComplete?: boolean;
}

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
  const { viewport, colorScheme, crawl, workers, requireComplete, gate, properties, bases } = config;
  return withoutUndefined({
    ...settingsOf(config),
    ...{ viewport, colorScheme, crawl, workers, requireComplete, gate, properties, bases },
    urls: config.urls?.map(address),
    sitemap: config.sitemap && address(config.sitemap),
    storageState: config.storageState && beside(config.storageState),
    setup: config.setup && beside(config.setup),
    customProperties: config.customProperties?.map(beside),
    baseline: config.baseline && beside(config.baseline),
    history: config.history && beside(config.history),
  });
}

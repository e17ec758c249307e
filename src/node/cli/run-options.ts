import path from "node:path";
import { Option } from "commander";
import type { z } from "zod";
import { CONFIG_NAMES } from "../../core/options/config.ts";
import { OPTIONS } from "../../core/options/schema.ts";
import { type LoadedConfig, loadConfig } from "../config.ts";
import { splitSuffix } from "../pages.ts";
import type { RunFlags } from "./flags.ts";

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

/** The config's options, with those that were typed over them. */
export async function optionsOf(flags: RunFlags): Promise<LoadedConfig> {
  const options: Record<string, unknown> = { ...(flags.config === false ? {} : await loadConfig(flags.config)) };
  for (const [name, { flag, typed, adds }] of Object.entries(OPTIONS)) {
    if (!flag) continue;
    const option = new Option(flag);
    const given: unknown = Reflect.get(flags, option.attributeName());
    // Commander makes a `--no-…` flag true unless it is given.
    const isGiven = given !== undefined && !(option.negate && given);
    const readOne = (text: unknown): unknown => (typed ? read(`--${option.name()}`, typed, String(text)) : text);
    if (adds) options[name] = [options[name] ?? [], given ?? []].flat();
    else if (isGiven) options[name] = Array.isArray(given) ? given.map(readOne) : readOne(given);
  }
  if (options.allowDestructive && !options.allowWrites) throw new Error("--allow-destructive needs --allow-writes.");
  return { ...options, ...(flags.header && { headers: Object.fromEntries(flags.header.map(readHeader)) }) };
}

/** The config's `maxSteps` bounds a search. A run that is as long as its keys or its page would only break off. */
export const withoutStepLimit = ({ maxSteps, ...options }: LoadedConfig): LoadedConfig => options;

/** All that a run may read. `named` are the pages and files that its command names itself. */
export function inputsOf(flags: RunFlags, options: LoadedConfig, named: readonly (string | undefined)[]): string[] {
  const given = (kind: "file" | "page"): unknown[] =>
    Object.entries(OPTIONS).flatMap(([name, { names }]) => (names === kind ? Reflect.get(options, name) : []));
  // A page may have a query or a fragment, or be a folder.
  const pages = [...given("page"), ...named].flatMap((page) =>
    page && typeof page === "string" ? [page, splitSuffix(page)[0], path.join(page, "index.html")] : [],
  );
  return [...CONFIG_NAMES, flags.config, ...given("file"), ...pages].filter((file) => typeof file === "string");
}

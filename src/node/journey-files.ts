/** Journeys on disk, made ready to run. */
import { existsSync } from "node:fs";
import path from "node:path";
import type { JourneyTask } from "../core/journey/format.ts";
import { readJourney, variablesOf } from "../core/journey/read-journey.ts";
import { readInput } from "./files.ts";
import { splitSuffix } from "./pages.ts";

export type Environment = Record<string, string | undefined>;

/** Throws, before anything has run, if the file is wrong or a variable that it types is not set. */
export async function loadJourney(file: string, env: Environment = process.env): Promise<JourneyTask> {
  const { journey, source } = readJourney(await readInput(file), file);
  const variables = [...variablesOf(journey)];
  const unset = variables.filter(([name]) => !env[name]);
  if (unset.length > 0) {
    const describe = ([name, step]: [string, number]): string =>
      `${file}:${source.lines[step]}: The environment variable ${name} is ${env[name] === "" ? "empty" : "not set"}.`;
    throw new Error(unset.map(describe).join("\n"));
  }
  // A line break at the end comes from how the value was stored, and would be typed as Enter.
  const secrets = Object.fromEntries(variables.map(([name]) => [name, String(env[name]).replace(/[\r\n]+$/, "")]));
  return { kind: "journey", journey, source, secrets, by: "keyboard" };
}

/** The journey's `url` as a path from the working folder, if it names a file beside the journey. */
export function fileOf({ journey: { url }, source }: JourneyTask): string | undefined {
  if (url === undefined || url.startsWith("/")) return undefined;
  const [name, suffix] = splitSuffix(url);
  const file = path.join(path.dirname(source?.file ?? ""), name.replaceAll("\\", "/"));
  return name && existsSync(file) ? file + suffix : undefined;
}

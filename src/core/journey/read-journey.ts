import { readDocument } from "../files/document.ts";
import { durationSchema } from "../files/values.ts";
import type { Settings } from "../settings/settings.ts";
import { JOURNEY_VERSION, type Journey, type JourneyTask, journeySchema } from "./format.ts";

/** A journey is as long as its steps, so its time is a backstop and not a search's budget. */
const STEPS_BUDGET_MS = 180_000;

export type JourneyFile = Required<Pick<JourneyTask, "journey" | "source">>;

/** Throws an `InputError` with the line and cause of each problem. */
export function readJourney(input: Uint8Array | string, file: string): JourneyFile {
  const { value, lineOf } = readDocument(input, { name: file, schema: journeySchema, version: JOURNEY_VERSION });
  const name = value.name ?? file.replace(/^.*[\\/]|\.[^.\\/]*$/g, "");
  return { journey: { ...value, name }, source: { file, lines: value.steps.map((_, i) => lineOf(["steps", i])) } };
}

/** The variables whose values it types, each with its first step, counted from 0. */
export function variablesOf({ steps }: Journey): Map<string, number> {
  const variables = new Map<string, number>();
  for (const [index, { type }] of steps.entries()) {
    if (typeof type === "object" && !variables.has(type.env)) variables.set(type.env, index);
  }
  return variables;
}

export function exploringMs({ steps }: Journey): number {
  const time = steps.at(-1)?.explore;
  return time ? durationSchema.parse(time) : 0;
}

/** What a run of this journey needs of the settings. */
export const settingsFor = (journey: Journey): Pick<Settings, "budgetMs" | "origins"> => ({
  budgetMs: STEPS_BUDGET_MS + exploringMs(journey),
  origins: journey.origins ?? [],
});

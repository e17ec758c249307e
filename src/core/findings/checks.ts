/** What a run checked, element by element. It is the evidence for "fixed", and for "new since the baseline". */
import { z } from "zod";
import { hash } from "../trace/hash.ts";

/** A set of short hashes, sorted and joined by spaces. As a list it would fill a report with thousands of lines. */
const keysSchema = z.string();

export const checksSchema = z.object({
  /** The `CHECKS_VERSION` of the program that made them. */
  version: z.int().positive(),
  /** The `check` of each instance that held and never failed. */
  held: keysSchema,
  /** The `step` of each action that was taken. */
  tried: keysSchema,
  /** The signatures of the elements that were in scope. */
  seen: keysSchema,
  /** The signatures of the controls that were activated. */
  used: keysSchema,
  /** The places and names of the elements in scope, by which one is known after a repair has changed its signature. */
  present: keysSchema,
  /** The finding ids whose check was inconclusive, or failed and was reported under another finding. */
  doubted: keysSchema,
  /** The names of the conditions under which every state that the search found was checked. */
  conditions: keysSchema.optional(),
});

/** One element that failed, under one key. */
const instanceSchema = z.object({
  /** The element in words. */
  name: z.string(),
  /** Stands for the property, the element and the action. It begins with the first characters of the finding's id. */
  check: z.string(),
  /** Stands for the load or the action that shows the fault at once. Absent for a Tab, whose effect depends on the way. */
  step: z.string().optional(),
  /** The signature of the control that opened its dialog or popup, unless that is in a list. */
  opener: z.string().optional(),
});

/** All the elements of one template share a finding. This tells them apart. */
export const occurrencesSchema = z.object({
  /** The target's signature without its name. */
  place: z.string(),
  /** How many failed, and how many such elements there were. The rows of a list count as one. */
  failing: z.int().positive(),
  alike: z.int().positive(),
  instances: z.array(instanceSchema),
});

export type Checks = z.infer<typeof checksSchema>;
export type Instance = z.infer<typeof instanceSchema>;
export type Occurrences = z.infer<typeof occurrencesSchema>;

const KEY_LENGTH = 8;
const ID_PREFIX_LENGTH = 4;

export const keyOf = (...parts: unknown[]): string => hash(parts.join("\n")).slice(0, KEY_LENGTH);

export const checkKeyOf = (findingId: string, ...parts: unknown[]): string =>
  findingId.slice(0, ID_PREFIX_LENGTH) + keyOf(findingId, ...parts);

export const isCheckOf = (findingId: string, check: string): boolean =>
  check.startsWith(findingId.slice(0, ID_PREFIX_LENGTH));

export const joinKeys = (keys: Iterable<string>): string => [...new Set(keys)].filter(Boolean).sort().join(" ");

export const unionOf = (a: string, b: string): string => joinKeys(`${a} ${b}`.split(" "));

export const hasKey = (keys: string | undefined, key: string | undefined): boolean =>
  keys !== undefined && key !== undefined && ` ${keys} `.includes(` ${key} `);

/** What either of two records holds, under the later one's version. */
export function joinChecks<T extends Partial<Checks>>(earlier: T | undefined, later: T | undefined): T | undefined {
  if (!earlier || !later) return later ?? earlier;
  const joined = Object.entries(later).map(([name, keys]) => [
    name,
    typeof keys === "string" ? unionOf(keys, String(earlier[name as keyof T] ?? "")) : keys,
  ]);
  return Object.fromEntries(joined);
}

/**
 * Where a guided search stands. It is plain data, so that a run that was cut short can go on from it. Keys are never
 * redacted, so all that are made of the page's words are hashes.
 */

import { z } from "zod";
import { hash } from "../trace/hash.ts";
import { locatorSchema, witnessActionSchema } from "../trace/schema/step.ts";

/** Actions in a row on one element. `lap` is Tab until the ring has come round. With no actions, focus only arrives. */
const transactionSchema = z.object({
  at: locatorSchema.nullable(),
  actions: z.array(z.union([witnessActionSchema, z.object({ lap: z.literal(true) })])),
});

const scriptSchema = z.union([
  /** One of the named scripts of the control `at`, or of the layer. */
  z.object({ kind: z.enum(["control", "layer"]), name: z.string() }),
  z.object({ kind: z.enum(["composite", "boxes", "repeat", "walk-back", "shortcuts", "scroll", "axe"]) }),
  z.object({ kind: z.enum(["roving", "walk-through"]), stops: z.int() }),
  z.object({ kind: z.literal("walk"), view: z.string(), stops: z.int() }),
  z.object({ kind: z.literal("tooltip"), layer: z.string(), opener: witnessActionSchema.optional() }),
  z.object({ kind: z.literal("page-keys"), keys: z.array(z.string()) }),
  /** Waits for a control that a timer may bring soon after the load. */
  z.object({ kind: z.literal("arrival"), of: locatorSchema }),
  z.object({ kind: z.literal("lead"), action: witnessActionSchema }),
]);

const trialSchema = z.object({
  /** The lowest goes first. */
  priority: z.number(),
  /** What it does, in a few words. */
  activity: z.string(),
  script: scriptSchema,
  /** The element that must be in use for it to run. */
  at: locatorSchema.optional(),
  /** That element is transparent until it has focus or, for a click, the pointer. */
  showsOnFocus: z.boolean().optional(),
  /** The key of the layer that must just have opened. */
  layer: z.string().optional(),
  /** It needs the page as its route leaves it after a load. */
  fresh: z.boolean().optional(),
  /** Its first try did not get to its control. Its route, which may be longer now, is followed whole from a load. */
  isDetour: z.boolean().optional(),
  /** It runs only if the controls of this group turn out to differ. */
  spareOf: z.string().optional(),
  /** How to bring its element or layer about, from a load. */
  route: z.array(transactionSchema),
});

/** A return to a state, or to a control, to check it under conditions. */
const visitSchema = z.object({
  /** `outline` is an indicator that is known to be one. `narrow` presses keys in the zoomed layout. */
  check: z.enum(["layout", "narrow", "indicator", "outline", "hover", "motion"]),
  /** The lowest goes first. */
  rank: z.number(),
  route: z.array(transactionSchema),
  at: locatorSchema.optional(),
  /** The key of the layer that the route opens. */
  layer: z.string().optional(),
});

const controlSchema = z.object({
  role: z.string(),
  name: z.string(),
  fate: z.union([z.enum(["queued", "exercised", "sampled"]), z.object({ reason: z.string() })]),
  /** The controls that it is sampled with. */
  template: z.string().optional(),
  /** The header, navigation, side bar or footer that it is in, as a hash of all the controls there. */
  region: z.string().optional(),
  /** It, or something that it leads to, showed a fault. */
  faulty: z.boolean().optional(),
});

export const frontierSchema = z.object({
  queue: z.array(trialSchema),
  visits: z.array(visitSchema).default([]),
  /** The keys of what has been queued, and of whatever else is done once in a run. */
  marks: z.record(z.string(), z.literal(true)),
  /** By identity. */
  controls: z.record(z.string(), controlSchema),
  /** By group of like controls: the hashes of the names that were given trials, what the first one did, and whether others differ. */
  groups: z.record(
    z.string(),
    z.object({ names: z.array(z.string()), effect: z.string().optional(), differs: z.boolean().optional() }),
  ),
  /** `covered`: every state so far has had a modal over the page's controls. */
  page: z.enum(["covered", "uncovered"]).optional(),
  /** The characters that the page takes as commands outside its fields. */
  shortcuts: z.array(z.string()).optional(),
  /** Controls that come some time after the load with no key pressed. */
  late: z.array(z.object({ at: locatorSchema, afterMs: z.number() })),
  /** The stops at which a replay was held, on its way to its first element. */
  traps: z.array(locatorSchema).optional(),
});

export type Transaction = z.infer<typeof transactionSchema>;
export type Plan = Transaction[];
export type Trial = z.infer<typeof trialSchema>;
export type Visit = z.infer<typeof visitSchema>;
export type Control = z.infer<typeof controlSchema>;
export type Frontier = z.infer<typeof frontierSchema>;

/** The `spareOf` of trials that run only if the page turns out to have single-key shortcuts. */
export const SHORTCUTS = "shortcuts";

export const emptyFrontier = (): Frontier => ({ queue: [], visits: [], marks: {}, controls: {}, groups: {}, late: [] });

export const identityOf = ({ signature, name, index, timeless }: z.infer<typeof locatorSchema>): string =>
  hash(timeless ? `${timeless.key} ${timeless.index}` : `${signature} ${name} ${index}`);

/** The identity of the control in the loaded page that a trial begins with. */
export function originOf({ route, at }: Pick<Trial, "route" | "at">): string | undefined {
  const first = route[0]?.at ?? at;
  return first && identityOf(first);
}

export const lessonOf = (region: string, identity: string): string => `${region} ${identity}`;

/** The controls of shared regions that were explored to the end with no fault. Other pages need only sample them. */
export function lessonsOf({ controls, queue }: Frontier): string[] {
  const unfinished = new Set(queue.filter(({ spareOf }) => !spareOf).map(originOf));
  return Object.entries(controls).flatMap(([identity, { region, fate, faulty }]) =>
    region && fate === "exercised" && !faulty && !unfinished.has(identity) ? [lessonOf(region, identity)] : [],
  );
}

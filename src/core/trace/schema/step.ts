import { z } from "zod";
import { CONDITIONS } from "../conditions.ts";
import { nodeId, nodeSchema } from "./node.ts";
import { observationSchema } from "./observation.ts";

/** Where to find an element again after a re-render or a reload. */
export const locatorSchema = z.object({
  signature: z.string(),
  role: z.string(),
  name: z.string(),
  /** Its position among the elements that share its signature and name. */
  index: z.int().nonnegative(),
  /** Its signature without the name, for an element that has none and may be given one. */
  place: z.string().optional(),
  /** If its name tells a time: the element's `timeless` hash, and its position among those that share it. */
  timeless: z.object({ key: z.string(), index: z.int().nonnegative() }).optional(),
});

/** What a witness is made of. `key` is a KeyboardEvent.key name or "Space", after any "Shift+", "Control+" and so on. */
export const witnessActionSchema = z.union([
  z.object({ key: z.string().min(1) }),
  z.object({ text: z.string() }),
  z.object({ back: z.literal(true) }),
  /** Up to this many milliseconds pass with no input, by the page's timers. `live`: a message is waited for as well. */
  z.object({ idle: z.int().positive(), live: z.literal(true).optional() }),
  /** `click`, `hover` and `drag` use the real pointer; `focus-pixels` compares the screen with and without focus. */
  z.object({ probe: z.object({ kind: z.enum(["click", "hover", "drag", "focus-pixels"]), target: locatorSchema }) }),
  /** Replaces any condition before it. `hover` is on its target, or else on the focused element. */
  z.object({ condition: z.enum([...CONDITIONS, "none"]), target: locatorSchema.optional() }),
  /** A person typed this many characters. What they typed is never recorded. */
  z.object({ typed: z.int().nonnegative() }),
  /** A person's click, or the keyless activation that a screen reader sends in browse mode. */
  z.object({ pointer: z.enum(["click", "keyless"]), target: locatorSchema.optional() }),
]);

/** `about` is the control that the user was going to, or had last used. `step` counts the journey's steps from 1. */
const checkpoint = z.object({ step: z.int(), about: nodeSchema });

/** `transcript` is what was spoken since the user last began to do something. */
const spoken = checkpoint.extend({ text: z.string(), transcript: z.array(z.string()) });

/** A journey's question, with the facts that only its runner could gather. */
export const checkpointSchema = z.discriminatedUnion("kind", [
  spoken.extend({ kind: z.literal("heard") }),
  /** `shownIn` holds the signal on screen. `loaded`: it came with a new document. */
  spoken.extend({ kind: z.literal("completion"), shownIn: nodeId.optional(), loaded: z.boolean() }),
  checkpoint.extend({
    kind: z.literal("together"),
    texts: z.array(z.string()),
    /** For each text, its places in the reading order, as a line's number plus the share of the line before it. */
    places: z.array(z.array(z.number())),
    within: z.number(),
  }),
  checkpoint.extend({
    kind: z.literal("reply"),
    /** The answer, as it reads. */
    lines: z.array(z.string()),
    /** Words that it must have, and must not. */
    texts: z.array(z.string()),
    without: z.array(z.string()),
    /** Whether the page should have tried a write that the guards hold, and whether it did. */
    writes: z.boolean().optional(),
    wrote: z.boolean(),
    announced: z.array(z.string()),
    /** Something was `aria-busy` while it came. */
    wasBusy: z.boolean(),
  }),
  /** `order` is the two as real keys met them. */
  checkpoint.extend({ kind: z.literal("succession"), last: nodeSchema, order: z.array(nodeId) }),
  /** `keys` is absent when no key got there. */
  checkpoint.extend({ kind: z.literal("route"), keys: z.number().optional(), budget: z.number().optional() }),
]);

export const actionSchema = z.union([
  witnessActionSchema,
  /** A new top document. Its observation is a keyframe. */
  z.object({ load: z.string() }),
  /** The explorer's short cut: focus set by script. Never part of a witness. */
  z.object({ focus: locatorSchema }),
  /** Time passed, and whatever changed has no known cause. A journey has its checkpoints judged at such a step. */
  z.object({ wait: z.literal(true), checkpoints: z.array(checkpointSchema).optional() }),
]);

/** A bundle's trace.json. Old bundles must still open, so a new field is optional and no value is renamed. */
export const traceSchema = z.array(z.object({ action: actionSchema, observation: observationSchema }));

import { z } from "zod";
import { rectSchema } from "../trace/schema/node.ts";
import { traceSchema, witnessActionSchema } from "../trace/schema/step.ts";

const elementViewSchema = z.object({
  role: z.string(),
  name: z.string(),
  /** Such as `{ expanded: "false" }`. `exposed: "false"` when it is out of the accessibility tree. */
  states: z.record(z.string(), z.string()),
  rect: rectSchema.optional(),
});

const snapshotSchema = z.object({
  /** A JPEG data URL of the viewport, with nothing drawn on it: viewers outline the rectangles themselves. */
  screenshot: z.string().optional(),
  viewport: z.object({ width: z.number(), height: z.number() }),
  /** Absent when focus is nowhere. */
  focus: elementViewSchema.optional(),
  /** Absent when the target is not in the page at this moment. */
  target: elementViewSchema.optional(),
});

/** One step, as people read it. */
export const timelineEntrySchema = z.object({
  /** Counts the run's steps from 0. */
  index: z.int().nonnegative(),
  atMs: z.number(),
  /** The action in words: "Tab", "load", `type "abc"`. */
  action: z.string(),
  /** What a person clicked. */
  clicked: z.object({ role: z.string(), name: z.string() }).optional(),
  /** Of a click: it changed something in the page. */
  acted: z.boolean().optional(),
  /** What was chosen in a native list. It is for recording a journey, and no export has it. */
  chosen: z.object({ role: z.string(), name: z.string(), options: z.array(z.string()) }).optional(),
  focus: elementViewSchema.optional(),
  changes: z.array(
    z.object({ element: z.string(), attribute: z.string(), from: z.string().optional(), to: z.string().optional() }),
  ),
  announcements: z.array(z.string()),
  /** What a screen reader would say. Simulated. */
  speech: z.array(z.string()),
  /** What Orca said, in a replay with that screen reader. */
  orca: z.array(z.string()).optional(),
  /** The obligations still open after this step. */
  obligations: z.array(z.object({ property: z.string(), about: z.string() })),
  /** Ids of the findings that this step showed. */
  findings: z.array(z.string()),
});

export const spokenStepSchema = timelineEntrySchema.pick({
  index: true,
  action: true,
  speech: true,
  orca: true,
  findings: true,
});

export const evidenceSchema = z.object({
  findingId: z.string(),
  /** Around the action that triggered the fault. A fact of the loaded page has only `after`. */
  before: snapshotSchema.optional(),
  after: snapshotSchema,
  /** The witness key by key, beginning with the load, which has no `witnessAction`. */
  steps: z.array(z.object({ witnessAction: witnessActionSchema.optional(), entry: timelineEntrySchema })),
  /** The `Step`s behind them, from the keyframe on. */
  trace: traceSchema,
});

export type ElementView = z.infer<typeof elementViewSchema>;
export type Snapshot = z.infer<typeof snapshotSchema>;
export type TimelineEntry = z.infer<typeof timelineEntrySchema>;
export type SpokenStep = z.infer<typeof spokenStepSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;

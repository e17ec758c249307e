import { z } from "zod";

const count = z.int().nonnegative();

const attemptSchema = z.object({
  /**
   * `blocked`: the control is there, and the keys or the pointer cannot use it. `astray`: the page is not as the journey
   * says. `unfinished`: the run ended first.
   */
  status: z.enum(["completed", "blocked", "astray", "unfinished"]),
  /** `step` counts from 1, and `line` is its line in the file. */
  stuck: z.object({ step: count, line: count.optional(), description: z.string(), reason: z.string() }).optional(),
  /** What the finished steps took. Typed characters are not among the keys. */
  effort: z.object({ keys: count, clicks: count, characters: count }),
});

export const journeyResultSchema = attemptSchema.extend({
  name: z.string(),
  file: z.string().optional(),
  steps: count,
  /** Only in a paired run. */
  mouse: attemptSchema.optional(),
  pairing: z.enum(["works-with-both", "mouse-only", "keyboard-only", "broken-for-both"]).optional(),
});

export type Attempt = z.infer<typeof attemptSchema>;
export type JourneyResult = z.infer<typeof journeyResultSchema>;

import { z } from "zod";

export const settingsSchema = z.object({
  budgetMs: z.number().positive().default(30_000),
  maxSteps: z.int().positive().optional(),
  strategy: z.enum(["guided", "random"]).default("guided"),
  seed: z.int().default(1),
  /** A selector that must match before the first key. */
  ready: z.string().optional(),
  /** Selectors that fence the explorer and the findings in. */
  include: z.array(z.string()).default([]),
  exclude: z.array(z.string()).default([]),
  /** Selectors whose text and pixels stay out of traces, pictures and reports. */
  redact: z.array(z.string()).default([]),
  /** Property ids and `axe/<rule>` ids that are off. */
  disabled: z.array(z.string()).default([]),
  axe: z.boolean().default(true),
  screenshots: z.boolean().default(true),
  /** Start from the page as it is and never reload it. */
  fromHere: z.boolean().default(false),
  /** With `fromHere`: the user agreed that the explorer may type. */
  allowTyping: z.boolean().default(false),
  allowWrites: z.boolean().default(false),
  /** With `allowWrites`: also press controls that delete, pay or send. */
  allowDestructive: z.boolean().default(false),
  /** Endpoints that may be written to: a URL or a path, `*` for any characters, after an optional method. */
  allowRequests: z.array(z.string()).default([]),
  /** Origins besides the start page's that the tab may go to, as a set-up journey does to log in. */
  origins: z.array(z.string()).default([]),
});

export type Settings = z.infer<typeof settingsSchema>;

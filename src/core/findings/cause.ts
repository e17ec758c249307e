/** The code that is responsible for a fault. */
import { z } from "zod";

/** A position in a script as the browser runs it. Both numbers count from 1. */
export const stackFrameSchema = z.object({
  url: z.string(),
  line: z.int().positive(),
  column: z.int().positive(),
  function: z.string().max(100).optional().catch(undefined),
});

export const causeSchema = z.object({
  /** What the code did. A `listener` is the code that handles `event`. */
  kind: z.enum([
    "cancelled-key",
    "stopped-key",
    "moved-focus",
    "failed-focus",
    "dropped-focus",
    "removed-focused",
    "disabled-focused",
    "hid-focused",
    "changed",
    "listener",
    "component",
  ]),
  /** The type of the event that was being handled, such as "keydown". */
  event: z.string().optional(),
  /** What was listening for that event. `element` is the one that the event was aimed at. */
  listensOn: z.enum(["element", "ancestor", "document"]).optional(),
  /** The original file where a source map names one, else the script's path. */
  file: z.string(),
  /** Both count from 1. */
  line: z.int().positive(),
  column: z.int().positive(),
  function: z.string().optional(),
  /** It is in a dependency, and none of the page's own code was involved. */
  library: z.literal(true).optional(),
});

export type Cause = z.infer<typeof causeSchema>;

/** No line that a person wrote is this long. */
export const MINIFIED_COLUMN = 500;

/** In a minified bundle, it cannot be told from a framework that renders every element or hands on every event. */
export const mayBeFramework = ({ kind, listensOn, column }: Cause): boolean =>
  column > MINIFIED_COLUMN && !/-(key|focus)$/.test(kind) && !(kind === "listener" && listensOn === "element");

import { z } from "zod";
import { nodeId } from "./node.ts";

/** Text, or a control, that was whole before a condition and is not under it. One stands for all with its cause. */
export const lossSchema = z.object({
  node: nodeId,
  /**
   * `cut`: a part lies where no scrolling reaches. `wide`: one line is wider than the viewport. `aside`: the page must
   * be scrolled sideways to get to it. `overlap`: it lies on `other`.
   */
  kind: z.enum(["cut", "wide", "aside", "overlap"]),
  /** How much is cut off, or how wide the line is, in CSS pixels. */
  px: z.number(),
  other: nodeId.optional(),
  /** Why nothing may be lost after all. The properties' exceptions explain each. */
  excuse: z.enum(["two-dimensional", "shown-elsewhere", "scrolls-itself", "may-expand", "positioned"]).optional(),
});

/** What a condition's step measured. A part is absent where it could not be measured. */
export const measuredSchema = z.object({
  losses: z.array(lossSchema).optional(),
  /** The contrast ratio that the focus indicator reaches, or that the browser draws it. */
  indicator: z.union([z.number(), z.literal("browser")]).optional(),
  /** What hovering showed, and what became of it. */
  hovered: z.object({ text: z.string(), fate: z.enum(["stayed", "timed-out", "left-with-pointer"]) }).optional(),
  /** What was still moving or updating after five seconds. `indicator`: it has the markup or the size of a spinner. */
  moving: z.array(z.object({ node: nodeId, kind: z.enum(["moves", "updates", "indicator"]) })).optional(),
});

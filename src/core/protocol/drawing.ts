import { z } from "zod";
import { problemOfItem } from "../findings/entries.ts";
import type { TimelineEntry } from "../findings/evidence.ts";
import type { Finding, Rule } from "../findings/finding.ts";

/** A change to what the overlay shows. What it leaves out stays as it is. */
const drawingSchema = z.object({
  /** Number the stops as Tab reaches them. */
  path: z.boolean().optional(),
  /** The element to outline, or else the one `instead`. With `reveal`, it is scrolled into view. */
  outline: z
    .object({ selector: z.string(), instead: z.string().optional(), label: z.string(), reveal: z.boolean().optional() })
    .nullable()
    .optional(),
  /** The key just pressed, and what it made a screen reader say. */
  caption: z
    .object({ key: z.string().optional(), lines: z.array(z.string()) })
    .nullable()
    .optional(),
});

export type Drawing = z.infer<typeof drawingSchema>;

export const drawRequestSchema = z.object({ tabId: z.int(), drawing: drawingSchema });

export type DrawRequest = z.infer<typeof drawRequestSchema>;

/** A load or a wait that says nothing is no news, and leaves the last caption up. */
export function captionOf({ action, speech }: Pick<TimelineEntry, "action" | "speech">): Drawing["caption"] {
  if (action !== "load" && action !== "wait") return { key: action, lines: speech };
  return speech.length > 0 ? { lines: speech } : undefined;
}

export const outlineOf = (finding: Finding, rule: Rule): NonNullable<Drawing["outline"]> => ({
  selector: finding.target.selector,
  label: `${finding.tier === "review" ? "To review: " : ""}${problemOfItem({ finding, rule })}`,
});

export const BLANK: Drawing = { path: false, outline: null, caption: null };

declare global {
  /** In the extension's isolated world, where the page cannot reach it. Tells whether the outlined element is on show. */
  var drawTabwitnessOverlay: ((drawing: Drawing) => boolean) | undefined;
}

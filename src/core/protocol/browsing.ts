/** What a `browse` run and its client say to each other. Each `browsed` event waits for an order in `advance`. */
import { z } from "zod";
import { JUMP_KINDS } from "../model/browse-mode.ts";
import type { SideEffect } from "../trace/observation.ts";

export const listingSchema = z.enum(["headings", "landmarks", "controls", "text"]);

/** There is no pointer. Text has no Tab or Enter in it, since each key must be judged and guarded by itself. */
const actionSchema = z.union([
  z.object({ key: z.string() }),
  z.object({ text: z.string().regex(/^[^\t\r\n]*$/) }),
  z.object({ back: z.literal(true) }),
  z.object({ next: z.enum(JUMP_KINDS) }),
]);

export const browseOrderSchema = z.object({ actions: z.array(actionSchema), listing: listingSchema.optional() });

export type Listing = z.infer<typeof listingSchema>;
export type BrowseOrder = z.infer<typeof browseOrderSchema>;

export interface KeyOutcome {
  action: string;
  focus: string;
  /** What a screen reader would say of the page and the focused control. */
  spoken: string[];
  announced: string[];
  effects: SideEffect[];
  /** By id. */
  findings: string[];
}

export interface BrowseReply {
  url: string;
  title: string;
  keys: KeyOutcome[];
  /** The action that the guards did not allow. Those after it were not taken. */
  refused?: string;
  lines?: string[];
}

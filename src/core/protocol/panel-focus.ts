import { z } from "zod";

/** The worker asks a tab's panel to take focus back. The reply is true while the panel has lost it and cannot. */
export const focusRequestSchema = z.object({
  reclaimFocusIn: z.int(),
  /** When the run last pressed Tab, by `Date.now`. */
  tabbedAt: z.array(z.number()),
});

export type FocusRequest = z.infer<typeof focusRequestSchema>;

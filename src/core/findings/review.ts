/** A judgement on a finding that needs review. It is a record for readers, and never decides whether a run passes. */
import { z } from "zod";

export const reviewSchema = z.object({
  /** `accepted`: it is a real fault. `dismissed`: it is not. */
  decision: z.enum(["accepted", "dismissed"]),
  reason: z.string().trim().min(1, "A judgement needs its reason."),
  by: z.enum(["person", "model"]),
  /** The person's name, or that of the model's MCP client. */
  name: z.string().optional(),
});

export type Review = z.infer<typeof reviewSchema>;

/** Only a person's judgement takes a finding off the list. A model's is advice to that person. */
export const isDismissed = (review: Review | undefined): boolean =>
  review?.decision === "dismissed" && review.by === "person";

export const mayReplace = (next: Review, earlier: Review | undefined): boolean =>
  next.by === "person" || earlier?.by !== "person";

export const describeReview = ({ decision, by, name, reason }: Review): string =>
  `${decision} by a ${by}${name ? ` (${name})` : ""}: ${reason}`;

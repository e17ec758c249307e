/** What the page can tell of the code behind a fault. The page could answer anything, so its answers are parsed. */

import { z } from "zod";
import { causeSchema, stackFrameSchema } from "../findings/cause.ts";
import type { Creator } from "../findings/component-source.ts";
import type { CauseSource } from "../properties/property.ts";

export const clueSchema = causeSchema.pick({ kind: true, listensOn: true }).extend({
  event: z.string().max(30).optional(),
  /** The call stack of what a script did, innermost first. */
  stack: z.array(stackFrameSchema).optional(),
  /** Or a handler, by its position among the objects that came with the answer. */
  handler: z.int().nonnegative().optional(),
  /** Or, likewise, the listeners that are `on` one node and hear these events `for` another. Only the debugger can list them. */
  listeners: z
    .object({ on: z.int().nonnegative(), for: z.int().nonnegative(), events: z.array(z.string()) })
    .optional(),
});

export type StackFrame = z.infer<typeof stackFrameSchema>;
export type Clue = z.infer<typeof clueSchema>;

export interface CauseQuestion {
  /** Of the fault's target. */
  selector: string;
  sources: CauseSource[];
  /** When the step that triggered the fault began, by the wall clock. */
  since: number;
}

/** What the script in the page offers. */
export interface CauseLog {
  /** Begins to note what scripts do. Before that, only listeners and components are known. */
  follow(lifeMs: number): void;
  /**
   * Lists of clues as JSON, and then the objects that they point to. For a target in a frame: the rest of its selector
   * as JSON, and the frame's element.
   */
  clues(question: CauseQuestion): unknown[];
  /** Of the element that took the first key after this time. */
  creators(since: number): Creator[];
}

/** A stack frame, after its source map. */
export interface CodePosition extends Omit<StackFrame, "url"> {
  file: string;
  /** The source map's ignore list has it. */
  isIgnored: boolean;
  isMapped: boolean;
}

/** A clue with its stack, or its listener's beginning, as positions in the source. */
export interface PlacedClue extends Pick<Clue, "kind" | "event" | "listensOn"> {
  /** It is only known to be there. Other clues were seen to act. */
  isListener: boolean;
  positions: CodePosition[];
}

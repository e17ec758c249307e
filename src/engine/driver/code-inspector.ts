import type { Creator } from "../../core/findings/component-source.ts";
import type { CauseQuestion, CodePosition, PlacedClue, StackFrame } from "../../core/protocol/clues.ts";

/** What the debugger can tell of the scripts of the page and its frames. */
export interface CodeInspector {
  /** Has what they do with keys, focus and the document noted, until the document goes or the time is up. */
  logScripts(forMs: number): Promise<void>;
  /** Lists of clues, the likeliest list first. Placing a list in the source may fetch source maps, so it is done on demand. */
  cluesTo(question: CauseQuestion): Promise<(() => Promise<PlacedClue[]>)[]>;
  /** The components round the element that took the first key after this time, by the wall clock. */
  creatorsOfPressed(since: number): Promise<Creator[]>;
  place(frame: StackFrame): Promise<CodePosition | undefined>;
}

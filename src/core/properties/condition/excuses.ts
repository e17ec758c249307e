import type { Measurement } from "../../model/conditions.ts";
import type { Exception } from "../property.ts";

/** The exceptions that reflow and text spacing share. */
export const EXCUSES: Record<string, Exception<Measurement>> = {
  twoDimensional: {
    reason: "Tables, code and toolbars may scroll sideways, and maps, diagrams and editors move their own content.",
    applies: ({ loss }) => loss?.excuse === "two-dimensional",
  },
  shownElsewhere: {
    reason: "The whole text is in a `title` or elsewhere in view, or the truncated text is a link or opens something.",
    applies: ({ loss }) => loss?.excuse === "shown-elsewhere",
  },
  scrollsItself: {
    reason:
      "A carousel, a ticker, a tab strip or a scroller made by script shows its content a part at a time, and so does a long page whose scrolling was locked already.",
    applies: ({ loss }) => loss?.excuse === "scrolls-itself",
  },
  mayExpand: {
    reason: "A control beside the text, or a tooltip, may show the whole of it.",
    applies: ({ loss }) => loss?.excuse === "may-expand",
    review: true,
  },
  positioned: {
    reason: "A script or a style put it in its place: a popup may open elsewhere, and a label may be meant to cover.",
    applies: ({ loss }) => loss?.excuse === "positioned",
    review: true,
  },
};

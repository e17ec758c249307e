import { next } from "../../ltl/formula.ts";
import { describeContent, isWhole, layoutUnder } from "../../model/conditions.ts";
import { stepDomain } from "../../model/vocabulary.ts";
import { property } from "../property.ts";
import { EXCUSES } from "./excuses.ts";

const zoomedContent = stepDomain("zoomedContent", (step) => layoutUnder("zoom", step));

export const contentReflows = property({
  id: "content-reflows",
  tier: "violation",
  basis: "wcag",
  wcag: ["1.4.10"],
  condition: "zoom",
  title: "Content can be read at 400% zoom",
  problem: "Content is cut off or scrolls sideways at 400% zoom",
  severity: "serious",
  harm: "A user with low vision must scroll sideways for each line, or cannot get to a part of the content at all.",
  fix: "Give boxes a max-width in place of a width, let text wrap, and let what is taller than the window scroll.",
  example: "dialog { width: min(40rem, 100%); max-height: 100%; overflow: auto; }",
  appliesTo: zoomedContent,
  expects: ({ element }) => next(isWhole(element)),
  exceptions: {
    ...EXCUSES,
    narrowColumn: {
      reason: "The page scrolls sideways, but each line fits in the window once it has been scrolled to.",
      applies: ({ loss }) => loss?.kind === "aside",
      review: true,
    },
  },
  target: ({ element }) => element,
  explain({ element, loss }) {
    const content = describeContent(element);
    if (loss?.kind === "wide")
      return `At 400% zoom, a line of ${content} is ${loss.px} px wide and needs sideways scrolling, where it should wrap within 320 px.`;
    if (loss?.kind === "aside")
      return `At 400% zoom, the page must be scrolled ${loss.px} px sideways to read ${content}, where it should fit in 320 px.`;
    return `At 400% zoom, ${content} is cut off by ${loss?.px} px, where no scrolling reaches it.`;
  },
});

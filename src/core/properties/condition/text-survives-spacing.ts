import { next } from "../../ltl/formula.ts";
import { describeContent, isWhole, layoutUnder } from "../../model/conditions.ts";
import { stepDomain } from "../../model/vocabulary.ts";
import { nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { EXCUSES } from "./excuses.ts";

const spacedText = stepDomain("spacedText", (step) => layoutUnder("spacing", step));

export const textSurvivesSpacing = property({
  id: "text-survives-spacing",
  tier: "violation",
  basis: "wcag",
  wcag: ["1.4.12"],
  condition: "spacing",
  title: "Text stays whole with wider spacing",
  problem: "Text is cut off or overlaps with wider spacing",
  severity: "serious",
  harm: "A user with dyslexia or low vision who spaces text out in order to read it loses a part of it.",
  fix: "Let boxes that hold text grow: use min-height in place of height, and do not hide their overflow.",
  example: ".card { min-height: 6rem; }",
  appliesTo: spacedText,
  expects: ({ element }) => next(isWhole(element)),
  exceptions: EXCUSES,
  target: ({ element }) => element,
  explain: ({ element, loss }, { after }) =>
    loss?.kind === "overlap"
      ? `With WCAG's text spacing, ${describeContent(element)} overlaps ${describeContent(nodeAt(after, loss.other))}, where they should stay apart.`
      : `With WCAG's text spacing, ${describeContent(element)} is cut off by ${loss?.px} px, where it was whole before.`,
});

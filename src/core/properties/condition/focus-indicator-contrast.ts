import { next } from "../../ltl/formula.ts";
import { stopOnShow } from "../../model/indicator.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { describe } from "../../trace/describe.ts";
import { property } from "../property.ts";

/** WCAG 1.4.11. */
const LEAST_CONTRAST = 3;

const measuredIndicators = stepDomain("measuredIndicators", ({ before, observation: { measured } }) =>
  stopOnShow(before).flatMap(({ stop }) => (measured?.indicator ? [{ stop, contrast: measured.indicator }] : [])),
);

const standsOut = outcomeAtom("standsOut", ({ observation: { measured } }) =>
  typeof measured?.indicator === "number" ? measured.indicator >= LEAST_CONTRAST : undefined,
);

export const focusIndicatorContrast = property({
  id: "focus-indicator-contrast",
  tier: "review",
  basis: "wcag",
  wcag: ["1.4.11"],
  condition: "focus-contrast",
  title: "The focus indicator has a contrast of 3:1",
  problem: "Focus indicator is too faint",
  severity: "moderate",
  harm: "A keyboard user with low vision cannot make out which control has focus.",
  fix: "Draw the indicator in a colour that reaches 3:1 against what is next to it, or in two colours.",
  example: ":focus-visible { outline: 2px solid black; box-shadow: 0 0 0 4px white; }",
  appliesTo: measuredIndicators,
  expects: () => next(standsOut()),
  exceptions: {
    drawnByBrowser: {
      reason: "WCAG does not hold the author to the contrast of the browser's own ring, and a caret shows focus too.",
      applies: ({ contrast }) => contrast === "browser",
    },
  },
  target: ({ stop }) => stop,
  explain: ({ stop, contrast }) =>
    `The focus indicator of ${describe(stop)} has a contrast of ${contrast}:1, where a part of it should reach ${LEAST_CONTRAST}:1.`,
});

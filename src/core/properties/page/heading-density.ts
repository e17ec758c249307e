import { not } from "../../ltl/formula.ts";
import { exposedNodes, isNewView, pageOf } from "../../model/page.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import { property } from "../property.ts";

/** An index of cards, each a heading and a line of text, has 0.5. docs/accuracy.md has the shares of real pages. */
const HEADING_SHARE = 0.6;
/** A short page may well be half headings. */
const FEWEST_HEADINGS = 10;

const pagesWithHeadings = stateDomain("pagesWithHeadings", (state) => {
  const headings = isNewView(state) ? exposedNodes(state, ({ role }) => role === "heading").length : 0;
  return headings >= FEWEST_HEADINGS ? pageOf(state).map((page) => ({ page, headings })) : [];
});

const isMostlyHeadings = stateAtom(
  "isMostlyHeadings",
  ({ page }, headings: number) => headings / page.textBlocks > HEADING_SHARE,
);

export const headingDensity = property({
  id: "heading-density",
  tier: "review",
  basis: "best-practice",
  wcag: ["1.3.1"],
  title: "Headings are few enough to skim",
  problem: "Page has too many headings to skim",
  severity: "minor",
  harm: "Jumping from heading to heading takes as long as reading the page.",
  fix: "Keep headings for sections. Style other text with CSS.",
  appliesTo: pagesWithHeadings,
  expects: ({ headings }) => not(isMostlyHeadings(headings)),
  target: ({ page }) => page,
  explain: ({ headings }, { after }) =>
    `${headings} of the page's ${after.page.textBlocks} blocks of text are headings, too many to skim by.`,
});

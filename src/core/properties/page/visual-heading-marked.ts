import { freshlyExposed } from "../../model/page.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import { quote } from "../../trace/describe.ts";
import { labelOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { closest } from "../../trace/tree.ts";
import { property } from "../property.ts";

const headingLookalikes = stateDomain("headingLookalikes", (state) =>
  freshlyExposed(state, (node) => node.looksLikeHeading && !node.unseen).map((text) => ({ text })),
);

const isHeading = stateAtom(
  "isHeading",
  (state, text: NodeFacts) => closest(state, text.id, ({ role }) => role === "heading") !== undefined,
);

export const visualHeadingMarked = property({
  id: "visual-heading-marked",
  tier: "review",
  basis: "wcag",
  wcag: ["1.3.1"],
  title: "Text that looks like a heading is one",
  problem: "Text looks like a heading but is not one",
  severity: "moderate",
  harm: "A screen-reader user who moves by headings never learns that this section is there.",
  fix: "Use <h1> to <h6>, and style that.",
  example: '<h2 class="section-title">Delivery</h2>',
  appliesTo: headingLookalikes,
  expects: ({ text }) => isHeading(text),
  target: ({ text }) => text,
  explain: ({ text }) =>
    `${quote(labelOf(text))} is set like a heading over the text after it, but is not marked as one.`,
});

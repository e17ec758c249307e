import { not } from "../../ltl/formula.ts";
import { exposedNodes, isNewView } from "../../model/page.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { property } from "../property.ts";

const levelOf = ({ states }: NodeFacts): number => Number(states.level ?? 2);

const successiveHeadings = stateDomain("successiveHeadings", (state) => {
  const headings = isNewView(state) ? exposedNodes(state, ({ role }) => role === "heading") : [];
  return headings.slice(1).map((heading, i) => ({ heading, previous: headings[i] as NodeFacts }));
});

const skipsALevel = stateAtom(
  "skipsALevel",
  (_, previous: NodeFacts, heading: NodeFacts) => levelOf(heading) > levelOf(previous) + 1,
);

export const headingOrder = property({
  id: "heading-order",
  paperId: "L1-03",
  tier: "review",
  basis: "best-practice",
  wcag: ["1.3.1"],
  title: "Heading levels go down one at a time",
  problem: "Heading skips a level",
  severity: "minor",
  harm: "A screen-reader user who moves by level misses this section, or thinks that they have missed another.",
  fix: "Choose the level by the outline, and the size with CSS.",
  example: '<h1>Shop</h1> <h2 class="small">Filters</h2>',
  appliesTo: successiveHeadings,
  expects: ({ previous, heading }) => not(skipsALevel(previous, heading)),
  target: ({ heading }) => heading,
  explain: ({ heading, previous }) =>
    `${capitalise(describe(heading))} has level ${levelOf(heading)} and follows ${describe(previous)} of level ${levelOf(previous)}, where it should go down one level at most.`,
});

import { not } from "../../ltl/formula.ts";
import { equivalent } from "../../model/equivalence.ts";
import { tabStops } from "../../model/focus.ts";
import { isNewView } from "../../model/page.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { property } from "../property.ts";

const adjacentLinks = stateDomain("adjacentLinks", (state) => {
  const stops = isNewView(state) ? tabStops(state) : [];
  return stops.slice(1).flatMap((second, i) => {
    const first = stops[i] as NodeFacts;
    return first.href && second.href && first.pictorial !== second.pictorial ? [{ first, second }] : [];
  });
});

const areTwins = stateAtom("areTwins", (_, first: NodeFacts, second: NodeFacts) => equivalent(first, second));

export const noRedundantLink = property({
  id: "no-redundant-link",
  paperId: "L1-06",
  tier: "review",
  basis: "best-practice",
  wcag: ["2.4.4"],
  title: "A picture and its caption are one link",
  problem: "Picture and caption are two links to one place",
  severity: "minor",
  harm: "Each item takes two Tab presses, and a screen reader says it twice.",
  fix: "Put the picture and the text in one link.",
  example: '<a href="/kettle"><img src="kettle.jpg" alt=""> Kettle</a>',
  appliesTo: adjacentLinks,
  expects: ({ first, second }) => not(areTwins(first, second)),
  target: ({ first, second }) => (first.pictorial ? first : second),
  explain: ({ first, second }) =>
    `${capitalise(describe(first))} and ${describe(second)} are adjacent Tab stops that go to the same place, where one link would do.`,
});

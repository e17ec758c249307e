import { destinationOf } from "../../model/equivalence.ts";
import { exposedNodes, isNewView } from "../../model/page.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import { quote } from "../../trace/describe.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { ITEM_ROLES, isLandmark } from "../../trace/roles.ts";
import type { State } from "../../trace/state.ts";
import { closest } from "../../trace/tree.ts";
import { property } from "../property.ts";

const CONTEXT_ROLES = [...ITEM_ROLES, "paragraph", "group", "cell", "figure"];

interface Use {
  link: NodeFacts;
  /** The heading before it, the item round it and its description: what WCAG 2.4.4 lets tell it apart. */
  context: string;
}

const givesContext = (node: NodeFacts): boolean => CONTEXT_ROLES.includes(node.role) || isLandmark(node);

function usesOfLinks(state: State): Use[] {
  const uses: Use[] = [];
  let heading: NodeId | undefined;
  for (const node of exposedNodes(state, ({ role }) => role === "link" || role === "heading")) {
    if (node.role === "heading") heading = node.id;
    else if (node.name && destinationOf(node)) {
      uses.push({ link: node, context: `${heading} ${closest(state, node.id, givesContext)?.id} ${node.description}` });
    }
  }
  return uses;
}

const goToSeveralPlaces = (uses: Use[]): boolean => new Set(uses.map(({ link }) => link.href)).size > 1;

const namesakes = stateDomain("namesakes", (state) => {
  const byName = Map.groupBy(isNewView(state) ? usesOfLinks(state) : [], ({ link }) => link.name.toLowerCase());
  return [...byName.values()].filter(goToSeveralPlaces).map((uses) => ({ link: (uses[0] as Use).link, uses }));
});

const contextsTellApart = stateAtom(
  "contextsTellApart",
  (_, uses: Use[]) => ![...Map.groupBy(uses, ({ context }) => context).values()].some(goToSeveralPlaces),
);

export const namesDistinguishable = property({
  id: "names-distinguishable",
  tier: "review",
  basis: "wcag",
  wcag: ["2.4.4"],
  title: "Links with one name can be told apart",
  problem: "Links with one name go to different places",
  severity: "moderate",
  harm: "A screen-reader user hears the same words for different destinations, and has to try each.",
  fix: "Say the destination in the link's name, or put each link under its own heading or in its own list item.",
  example: '<a href="/returns">Read more <span class="visually-hidden">about returns</span></a>',
  appliesTo: namesakes,
  expects: ({ uses }) => contextsTellApart(uses),
  target: ({ link }) => link,
  explain: ({ link, uses }) =>
    `${uses.length} links named ${quote(link.name)} go to different places, and no row, list item, heading or description tells them apart.`,
});

import { always, forEach } from "../../ltl/formula.ts";
import { quote } from "../../trace/describe.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { isLandmark } from "../../trace/roles.ts";
import { closest } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { exposedNodes, isNewView } from "../words/page.ts";
import { stateAtom, stateDomain } from "../words/vocabulary.ts";

const CONTEXT_ROLES = ["row", "listitem", "article", "paragraph", "group", "cell", "figure"];

const namesakes = stateDomain("namesakes", (state) => {
  let heading: NodeId | undefined;
  const links = (
    isNewView(state) ? exposedNodes(state, ({ role }) => role === "link" || role === "heading") : []
  ).flatMap((node) => {
    if (node.role === "heading") heading = node.id;
    const holder = closest(state, node.id, (above) => CONTEXT_ROLES.includes(above.role) || isLandmark(above));
    return node.href && node.name ? [{ link: node, context: `${heading} ${holder?.id} ${node.description}` }] : [];
  });
  return [...Map.groupBy(links, ({ link }) => link.name.toLowerCase()).values()].flatMap(([first, ...others]) => {
    const rivals = others.filter(({ link }) => link.href !== first?.link.href);
    return first && rivals.length > 0 ? [{ link: first.link, uses: [first, ...rivals] }] : [];
  });
});

type Use = { link: NodeFacts; context: string };

const contextsTellApart = stateAtom("contextsTellApart", (_, uses: Use[]) =>
  [...Map.groupBy(uses, ({ context }) => context).values()].every(
    (alike) => new Set(alike.map(({ link }) => link.href)).size === 1,
  ),
);

export const namesDistinguishable = property({
  id: "names-distinguishable",
  tier: "review",
  basis: "wcag",
  wcag: ["2.4.4"],
  title: "Links with one name can be told apart",
  harm: "A screen-reader user hears the same words for different destinations, and has to try each.",
  fix: "Say the destination in the link's name, or put each link under its own heading or in its own list item.",
  example: '<a href="/returns">Read more <span class="visually-hidden">about returns</span></a>',
  formula: always(forEach(namesakes, ({ uses }) => contextsTellApart(uses))),
  target: ({ link }) => link,
  explain: ({ link, uses }) =>
    `${uses.length} links named ${quote(link.name)} go to different places, and no row, list item, heading or description tells them apart.`,
});

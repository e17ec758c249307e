import { next } from "../../ltl/formula.ts";
import { changesUrl } from "../../model/effect.ts";
import { isProbe } from "../../model/keys.ts";
import { navigationsOf, swappedLinks } from "../../model/navigation.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { quote } from "../../trace/describe.ts";
import { property } from "../property.ts";

const repeatedNavigations = stepDomain("repeatedNavigations", (step) => {
  if ("load" in step.action || isProbe(step) || !(step.observation.keyframe || (step.viewReplaced && changesUrl(step))))
    return [];
  const earlier = navigationsOf(step.before);
  return navigationsOf(step.after).flatMap(({ landmark, links }) => {
    const former = earlier.find((each) => each.landmark.signature === landmark.signature);
    return former ? [{ landmark, swapped: swappedLinks(former.links, links) }] : [];
  });
});

const keepsItsOrder = stateAtom("keepsItsOrder", (_, swapped: [string, string] | undefined) => swapped === undefined);

export const explainSwap = ([first, second]: [string, string]): string =>
  `The navigation has ${quote(first)} before ${quote(second)} on one page and after it on another, where it should keep one order.`;

export const navigationConsistent = property({
  id: "navigation-consistent",
  tier: "review",
  basis: "wcag",
  wcag: ["3.2.3"],
  title: "Repeated navigation keeps its order",
  problem: "Navigation changes its order between pages",
  severity: "minor",
  harm: "People who find their way by position, or by counting Tab presses, end up on the wrong link.",
  fix: "Render the navigation from one template, and mark the current link with aria-current rather than move it.",
  appliesTo: repeatedNavigations,
  expects: ({ swapped }) => next(keepsItsOrder(swapped)),
  target: ({ landmark }) => landmark,
  explain: ({ swapped }) => explainSwap(swapped ?? ["", ""]),
  judgesLeaving: true,
});

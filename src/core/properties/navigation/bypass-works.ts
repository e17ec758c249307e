import { implies, next, or } from "../../ltl/formula.ts";
import { bypassTargetOf } from "../../model/bypass.ts";
import { changesOutside } from "../../model/effect.ts";
import { tabStops } from "../../model/focus.ts";
import { activationsIn, inTurn, pressesTab } from "../../model/keys.ts";
import { outcomeAtom, stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused } from "../../trace/state.ts";
import { allNodes, compareOrder, contains, frameOf } from "../../trace/tree.ts";
import { property } from "../property.ts";

const bypassActivations = stepDomain("bypassActivations", (step) =>
  activationsIn(step).flatMap(({ control, key }) => {
    const target = key === "Enter" && control.href?.includes("#") ? bypassTargetOf(step.before, control) : undefined;
    const { shown, gained } = changesOutside(step, control);
    // A link that shows something is a tab, a route or a toggle.
    return target && shown.length + gained.length === 0 ? [{ link: control, target }] : [];
  }),
);

const focusAtOrAfter = stateAtom("focusAtOrAfter", (state, target: NodeFacts) => {
  const focus = state.focus?.node;
  if (focus === undefined) return state.via?.pastEdge === true;
  return state.nodes.has(target.id) ? compareOrder(state, target.id, focus) <= 0 : undefined;
});

/** With no stop after the target, Tab goes past the end of its document and may wrap at once. */
const wentPastEnd = outcomeAtom("wentPastEnd", ({ pastEdge, before, after }, target: NodeFacts) => {
  const frame = frameOf(after, target.id);
  const stops = tabStops(after).filter(({ parent }) => !frame || contains(after, frame.id, parent));
  const hasStopAhead = stops.some(({ id }) => compareOrder(after, target.id, id) <= 0);
  return pastEdge || (!before.focus && !hasStopAhead && after.focus?.node === stops[0]?.id);
});

export const bypassWorks = property({
  id: "bypass-works",
  paperId: "L1-05",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.4.1"],
  title: "A skip link skips",
  problem: "Skip link does not skip",
  severity: "moderate",
  causes: ["key", "focus"],
  harm: "The page may scroll, but the next Tab is still in the header, so the user goes through all of it anyway.",
  fix: "Let the browser follow the link, and make sure that its target exists. A script that takes over must move focus there.",
  example: '<a href="#main">Skip to content</a> … <main id="main" tabindex="-1">',
  appliesTo: bypassActivations,
  expects: ({ target }) =>
    next(or(focusAtOrAfter(target), implies(pressesTab(), next(or(focusAtOrAfter(target), wentPastEnd(target)))))),
  experiment: { next: (_, __, done) => inTurn(done, "Tab") },
  target: ({ link }) => link,
  explain: ({ link }, { after }) =>
    `After ${describe(link)}, the next Tab went to ${describe(focused(after))} instead of continuing at the link's target.`,
  // A main landmark meets 2.4.1 by itself (technique ARIA11), though it helps only those who use a screen reader.
  grade: (_, { after }) =>
    allNodes(after).some(({ role }) => role === "main") ? { basis: "best-practice" } : undefined,
});

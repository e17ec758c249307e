import { next } from "../../ltl/formula.ts";
import { isFocusGuard } from "../../model/focus.ts";
import { checkpointsIn } from "../../model/journey.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { isField } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import { closest, compareOrder } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** Two controls that the user needs one after the other, and who says so. */
interface Succession {
  first: NodeFacts;
  second: NodeFacts;
  /** The stops as Tab meets them. */
  order: NodeId[];
  because: "form" | "reading" | { step: number };
}

/** The stops of a ring that leads through the browser, from the top of the page. A closed ring has no first stop. */
function lapFromTop({ before, after }: Transition): NodeFacts[] {
  const { ring, stops, edgeAt } = after.walk;
  if (!ring?.open || before.walk.ring || edgeAt === undefined) return [];
  const top = edgeAt - (stops.size - ring.stops.length);
  const lap = [...ring.stops.slice(top), ...ring.stops.slice(0, top)];
  return lap.filter((stop) => after.nodes.has(stop.id) && !isFocusGuard(stop));
}

/** Forms whose every submit button comes before a field that must be filled, or before all their fields. */
function submitsAhead(state: State, lap: NodeFacts[]): Omit<Succession, "order">[] {
  const parts = lap.filter((stop) => stop.submits || isField(stop));
  const byForm = Map.groupBy(parts, ({ id }) => closest(state, id, ({ tag }) => tag === "form"));
  return [...byForm].flatMap(([form, stops]) => {
    const submit = stops.findLast(({ submits }) => submits);
    const fields = stops.filter(isField);
    // A search box with its button at the left is met at once, and Enter in it submits.
    if (!form || !submit || fields.length < 2) return [];
    const field = fields.findLast(({ states }) => states.required === "true") ?? (fields[0] as NodeFacts);
    return [{ first: field, second: submit, because: "form" as const }];
  });
}

/** The first place where Tab goes back up the reading order. One misplaced `tabindex` would show at each later one. */
function jumpBack(state: State, lap: NodeFacts[]): Omit<Succession, "order">[] {
  const at = lap.findIndex((stop, i) => i > 0 && compareOrder(state, stop.id, (lap[i - 1] as NodeFacts).id) < 0);
  const [second, first] = [lap[at - 1], lap[at]];
  // A skip link is rightly first wherever its markup is, and so is a banner that asks for consent.
  const isAside = second?.target !== undefined || state.layers.length > 0;
  return first && second && !isAside ? [{ first, second, because: "reading" }] : [];
}

const successions = stepDomain("successions", (transition): Succession[] => {
  const lap = lapFromTop(transition);
  const order = lap.map(({ id }) => id);
  return [
    ...checkpointsIn(transition, "succession").map(({ last, about, order: met, step }) => ({
      first: last,
      second: about,
      order: met,
      because: { step },
    })),
    ...[...submitsAhead(transition.after, lap), ...jumpBack(transition.after, lap)].map((pair) => ({ ...pair, order })),
  ];
});

const tabMeetsInTurn = stateAtom(
  "tabMeetsInTurn",
  (_, first: NodeFacts, second: NodeFacts, order: NodeId[]) => order.indexOf(first.id) < order.indexOf(second.id),
);

export const journeyTabOrder = property({
  id: "journey-tab-order",
  tier: "violation",
  basis: "journey",
  wcag: ["2.4.3"],
  title: "Tab follows the order of the task",
  problem: "Tab does not follow the order of the task",
  severity: "moderate",
  harm: "The user goes on with Tab and never comes to the next thing that they need, or submits before they have met the fields.",
  fix: "Order the markup as the task goes, with the submit button after its fields, and use no tabindex above 0.",
  appliesTo: successions,
  expects: ({ first, second, order }) => next(tabMeetsInTurn(first, second, order)),
  experiment: { walk: "ring" },
  target: ({ second }) => second,
  explain({ first, second, because }) {
    const met = `Tab meets ${describe(second)} before ${describe(first)}`;
    if (because === "form") return `${met}, a field of the form that it submits.`;
    if (because === "reading") return `${met}, which is read first.`;
    return `Step ${because.step}: ${met}, and the task needs it afterwards.`;
  },
  grade: ({ because }) => (typeof because === "string" ? { tier: "review", basis: "wcag" } : undefined),
});

import { next } from "../../ltl/formula.ts";
import { isFocusGuard, tabStops } from "../../model/focus.ts";
import { pageKey } from "../../model/keys.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { describe } from "../../trace/describe.ts";
import { layerOf } from "../../trace/layers.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isField } from "../../trace/roles.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { closest, commonAncestor, compareOrder, contains, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** Two stops, and what says that `first` comes first. */
interface Pair {
  first: NodeFacts;
  second: NodeFacts;
  because: "form" | "reading" | "layout";
  isInTurn: boolean;
  /** For the layout: the stops of the box that holds both. */
  group?: NodeFacts[];
}

/** The stops of a ring that leads through the browser, from the top of the page. A closed ring has no first stop. */
function lapFromTop({ before, after }: Transition): NodeFacts[] {
  const { ring, stops, edgeAt } = after.walk;
  if (!ring?.open || before.walk.ring || edgeAt === undefined) return [];
  const top = edgeAt - (stops.size - ring.stops.length);
  const lap = [...ring.stops.slice(top), ...ring.stops.slice(0, top)];
  return lap.filter((stop) => after.nodes.has(stop.id) && !isFocusGuard(stop));
}

/** Each form's last submit button, with the last field that must be filled or else its first field. */
function fieldsAndSubmits(state: State, lap: NodeFacts[]): Pair[] {
  const parts = lap.filter((stop) => stop.submits || isField(stop));
  const byForm = Map.groupBy(parts, ({ id }) => closest(state, id, ({ tag }) => tag === "form"));
  return [...byForm].flatMap(([form, stops]): Pair[] => {
    const second = stops.findLast(({ submits }) => submits);
    const fields = stops.filter(isField);
    // A search box with its button at the left is met at once, and Enter in it submits.
    if (!form || !second || fields.length < 2) return [];
    const first = fields.findLast(({ states }) => states.required === "true") ?? (fields[0] as NodeFacts);
    return [{ first, second, because: "form", isInTurn: stops.indexOf(first) < stops.indexOf(second) }];
  });
}

/** The first place where Tab goes back up the reading order. One misplaced `tabindex` would show at each later one. */
function jumpBack(state: State, lap: NodeFacts[]): Pair[] {
  const at = lap.findIndex((stop, i) => i > 0 && compareOrder(state, stop.id, (lap[i - 1] as NodeFacts).id) < 0);
  const [second, first] = [lap[at - 1], lap[at]];
  // A skip link is rightly first wherever its markup is, and so is a banner that asks for consent.
  const isAside = second?.target !== undefined || state.layers.length > 0;
  return first && second && !isAside ? [{ first, second, because: "reading", isInTurn: false }] : [];
}

/** A Tab between two like stops that are neighbours in one box, each with a part of the box to itself. */
function hopInGroup(step: Transition): Pair[] {
  const { before, after, pastEdge } = step;
  const [from, to] = [focused(before), focused(after)];
  if (pageKey(step) !== "Tab" || pastEdge || !from || !to || from.role !== to.role || !after.nodes.has(from.id))
    return [];
  const box = commonAncestor(after, from.id, to.id);
  if (!box || box.tag === "body" || compareOrder(after, from.id, to.id) >= 0 || box.id === from.id) return [];
  const isAlone = ({ id }: NodeFacts): boolean =>
    subtree(after, closest(after, id, ({ parent }) => parent === box.id)?.id).filter(({ tabbable }) => tabbable)
      .length === 1;
  if (!isAlone(from) || !isAlone(to) || !before.focus?.visible || !after.focus?.visible) return [];
  if (!after.focus.liesBefore) return [{ first: from, second: to, because: "layout", isInTurn: true }];
  const group = tabStops(after).filter(({ id }) => contains(after, box.id, id));
  return [{ first: to, second: from, because: "layout", isInTurn: false, group }];
}

const orderedStops = stepDomain("orderedStops", (step): Pair[] => {
  const lap = lapFromTop(step);
  return [...fieldsAndSubmits(step.after, lap), ...jumpBack(step.after, lap), ...hopInGroup(step)];
});

const metInTurn = stateAtom("metInTurn", (_, isInTurn: boolean) => isInTurn);

const WHY = {
  form: "a field of the form that it submits",
  reading: "which is read first",
  layout: "which comes first on the screen",
};

export const tabOrderFollowsLayout = property({
  id: "tab-order-follows-layout",
  tier: "review",
  basis: "wcag",
  wcag: ["2.4.3"],
  title: "Tab follows the order in which the page is read",
  problem: "Tab runs against the reading order",
  severity: "moderate",
  harm: "Focus jumps against the direction of reading, so the user loses sight of it or submits before they have met the fields.",
  fix: "Order the markup as it is shown, with a submit button after its fields. Use no tabindex above 0, and no CSS that reverses controls.",
  example: "nav { display: flex; justify-content: flex-end } /* not row-reverse */",
  appliesTo: orderedStops,
  expects: ({ isInTurn }) => next(metInTurn(isInTurn)),
  exceptions: {
    reversedButtons: {
      reason: "A pair of buttons, or those of a dialog, may put the main one first for Tab and last on the screen.",
      applies: ({ first, group }, { after }) =>
        group !== undefined &&
        first.role === "button" &&
        (group.length === 2 || layerOf(after, first.id) !== undefined),
    },
    skipLink: {
      reason: "A skip link is rightly met early, wherever it shows.",
      applies: ({ because, first, second }) =>
        because === "layout" && (first.target === undefined) !== (second.target === undefined),
    },
  },
  experiment: { walk: "ring" },
  // A reversed row is one finding.
  target: ({ second, group }) => group?.[0] ?? second,
  explain: ({ first, second, because }) => `Tab meets ${describe(second)} before ${describe(first)}, ${WHY[because]}.`,
});

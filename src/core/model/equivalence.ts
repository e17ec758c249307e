/**
 * Whether two controls do the same. Markup can prove that they do. A shared name only nominates a pair, which is then
 * decided by a click on each.
 */
import { not, type Truth, type Variable, weakUntil } from "../ltl/formula.ts";
import type { Action, Locator } from "../trace/action.ts";
import { mentions } from "../trace/checkpoint.ts";
import { withoutNumbers } from "../trace/hash.ts";
import { labelOf, locate, locatorKey, locatorOf } from "../trace/locate.ts";
import type { NodeFacts } from "../trace/node.ts";
import type { SideEffect } from "../trace/observation.ts";
import type { State, Transition } from "../trace/state.ts";
import { contains, lineage } from "../trace/tree.ts";
import { addressChanges, goesElsewhere, surelyActs } from "./effect.ts";
import { isTooltip } from "./layers.ts";
import { type Formula, stateAtom } from "./vocabulary.ts";
import { enclosing } from "./widgets.ts";

/** A link's address, unless that is the "#" or "javascript:" of a link that only a script gives a function. */
export const destinationOf = ({ href }: NodeFacts): string | undefined =>
  href === undefined || /#!?$|^javascript:/i.test(href) ? undefined : href;

/** By their markup, they go to one address, show one region or make one choice. */
export const equivalent = (a: NodeFacts, b: NodeFacts): boolean =>
  (a.href === b.href && destinationOf(a) !== undefined) ||
  (b.states.expanded !== undefined && a.controls?.some((id) => b.controls?.includes(id)) === true) ||
  (Boolean(a.radioGroup) && a.radioGroup === b.radioGroup);

/** A control and its namesake. A click may render both again, so they are kept as locators. */
export interface Pair {
  own: Locator;
  other: Locator;
  /** Where the namesake goes, if it is a plain link. Its effect is then known without a click. */
  destination?: string;
}

/** The nearest candidate with the control's label. One of the same role and box may have a longer label. */
export function pairOf(state: State, control: NodeFacts, candidates: NodeFacts[]): Pair | undefined {
  const label = labelOf(control);
  const isNamesake = (node: NodeFacts): boolean =>
    labelOf(node) === label ||
    (node.role === control.role &&
      mentions(node.name, label) &&
      enclosing(state, control).some(({ id }) => contains(state, id, node.id)));
  const namesakes = label ? candidates.filter(isNamesake) : [];
  for (const box of namesakes.length > 0 ? lineage(state, control.parent) : []) {
    const other = namesakes.find(({ id }) => contains(state, box.id, id));
    if (!other) continue;
    const destination = (other.states.haspopup ?? other.states.expanded) ? undefined : destinationOf(other);
    return { own: locatorOf(state, control), other: locatorOf(state, other), destination };
  }
  return undefined;
}

export const addressesReached = (step: Transition): string[] => [
  ...addressChanges(step).flatMap(({ url }) => url ?? []),
  ...step.observation.effects.flatMap((effect) => (effect.kind === "navigation" ? effect.url : [])),
];

/** Two clicks that do the same may leave different queries in place of the last. */
export const placesReached = (step: Transition): string[] => (goesElsewhere(step) ? addressesReached(step) : []);

/** A second click may send another body, to undo the first. */
export const footprintOfEffect = (effect: SideEffect): string => JSON.stringify({ ...effect, request: undefined });

/** What a click touched. It has no direction, because a second click may undo the first. */
const footprintOf = (step: Transition): string[] => [
  ...placesReached(step),
  ...step.observation.effects.map(footprintOfEffect),
  ...[...step.gained, ...step.lost, ...step.shown, ...step.hidden]
    .map(({ text }) => withoutNumbers(text))
    .filter(Boolean),
  ...step.altered.map(({ to }) => `node ${to.id}`),
];

export const clickOn = (state: State, target: Locator): Transition | undefined => state.clicks.get(locatorKey(target));

/** Unknown where a click did nothing, or where the two effects overlap in part. */
function haveSameEffect(state: State, { own, other, destination }: Pair): Truth {
  const [first, second] = [clickOn(state, own), clickOn(state, other)];
  if (!first?.observation.probe) return undefined;
  if (destination) return addressesReached(first).includes(destination);
  if (!second || !surelyActs(first) || !surelyActs(second)) return undefined;
  const [a, b] = [new Set(footprintOf(first)), new Set(footprintOf(second))];
  const shared = [...a].filter((mark) => b.has(mark)).length;
  if (a.size === 0 || b.size === 0) return undefined;
  return shared === 0 ? false : (shared === a.size && shared === b.size) || undefined;
}

/** The next action that the comparison needs. None once it is as complete as it can be. */
export function nextComparison(state: State, pair: Pair | undefined): Action | undefined {
  const click = (target: Locator): Action | undefined => locate(state, target) && { probe: { kind: "click", target } };
  const first = pair && clickOn(state, pair.own);
  if (!first) return pair && click(pair.own);
  if (pair.destination || clickOn(state, pair.other) || !surelyActs(first)) return undefined;
  return state.via === first && !first.opened.every(isTooltip) ? { key: "Escape" } : click(pair.other);
}

const compared = stateAtom("compared", (state, pair: Pair | undefined) => !nextComparison(state, pair));

const sameEffect = stateAtom(
  "sameEffect",
  (state, pair: Pair | undefined) => pair !== undefined && haveSameEffect(state, pair) === true,
);

/** It waits for the comparison, and fails at once where there is no namesake. */
export const actsLikeNamesake = (pair: Variable<Pair | undefined>): Formula =>
  weakUntil(not(compared(pair)), sameEffect(pair));

/** The exception of each property that expects `actsLikeNamesake`. */
export const undecidedNamesake = {
  reason: "Another control has the same name, and clicks could not show whether the two do the same.",
  applies: ({ pair }: { pair: Pair | undefined }, { after }: Transition): boolean =>
    pair !== undefined && haveSameEffect(after, pair) === undefined,
  review: true,
} as const;

import type { NodeFacts } from "../trace/node.ts";
import type { State, Transition } from "../trace/state.ts";
import { closest, nodeAt } from "../trace/tree.ts";
import { effectOf, isAnnounced, leavesPage, statesDiffer } from "./effect.ts";
import { counterpartOf } from "./keys.ts";
import { outcomeAtom } from "./vocabulary.ts";

/** A custom element can take its role and states from ElementInternals, which a hook that came late may not find. */
export const mayHideItsStates = ({ tag, role }: NodeFacts): boolean => tag.includes("-") && role === "generic";

const headerOf = (state: State, control: NodeFacts): NodeFacts | undefined =>
  closest(state, control.id, ({ role }) => role.endsWith("header"));

/** The name, state or value of the control changed, or a state of the cell or item that holds it. */
export function controlChanged(step: Transition, control: NodeFacts): boolean {
  const { before, after, altered } = step;
  const isOwn = ({ id }: NodeFacts): boolean => id === control.id || id === before.focus?.node;
  if (altered.some(({ from, to }) => isOwn(to) || (to.parent === control.id && statesDiffer(from, to)))) return true;
  const now = counterpartOf(step, control);
  return (
    now !== undefined &&
    (now.name !== control.name ||
      now.description !== control.description ||
      statesDiffer(control, now) ||
      statesDiffer(nodeAt(before, control.parent), nodeAt(after, now.parent)) ||
      statesDiffer(headerOf(before, control), headerOf(after, now)))
  );
}

export const lateRegion = {
  reason: "The message came in a live region that was inserted with it, which only some screen readers speak.",
  applies: (_: unknown, step: Transition): boolean => effectOf(step).speech === undefined,
  review: true,
} as const;

export const announced = outcomeAtom("announced", isAnnounced);

export const feedback = outcomeAtom("feedback", (step, control: NodeFacts) => {
  const { focus, speech, browser } = effectOf(step);
  if (focus || speech || browser || leavesPage(step) || controlChanged(step, control)) return true;
  return mayHideItsStates(control) ? undefined : false;
});

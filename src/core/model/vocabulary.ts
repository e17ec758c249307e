import { type Formula as AnyFormula, type Predicate, type Truth, vocabulary } from "../ltl/formula.ts";
import type { State, Transition } from "../trace/state.ts";

export type Formula = AnyFormula<State, Transition>;

export const { stateAtom, stepAtom, stateDomain, stepDomain } = vocabulary<State, Transition>();

/** A fact about the step that led to this state. Under `next`, that is the triggering step's outcome. */
export const outcomeAtom = <A extends unknown[]>(
  name: string,
  test: (step: Transition, ...values: A) => Truth,
): Predicate<State, Transition, A> => stateAtom(name, ({ via }, ...values: A) => via && test(via, ...values));

/** Two keys and then Tab are tried on a popup that has opened, until one of them has the wanted outcome. */
import { implies, next, or, type Variable } from "../ltl/formula.ts";
import { isTab } from "../trace/action.ts";
import { eventsOf } from "../trace/change.ts";
import type { Transition } from "../trace/state.ts";
import { mayAct } from "./effect.ts";
import { presses, pressesTab } from "./keys.ts";
import type { Formula } from "./vocabulary.ts";

/** A key other than Tab did something, if only to move a highlight, so further presses may get there. */
export const didSomethingElse = (step: Transition): boolean =>
  !isTab(step.action) && (mayAct(step) || eventsOf(step.observation, "restyle").length > 0);

export function byKeysOrTab(first: Variable<string>, second: Variable<string>, outcome: () => Formula): Formula {
  const byTab = implies(pressesTab(), next(outcome()));
  const bySecond = implies(presses(second), next(or(outcome(), byTab)));
  return next(implies(presses(first), next(or(outcome(), bySecond))));
}

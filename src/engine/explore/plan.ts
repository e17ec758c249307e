import type { Plan, Transaction } from "../../core/protocol/frontier.ts";
import { isTab, probeOf } from "../../core/trace/action.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { JudgedStep } from "../session/recorder.ts";
import { focusLocator, isWitnessAction } from "../session/witness.ts";
import { chosenItem, landingOf, operates, restsOnFocus, startOfTransaction, stepAt } from "./prerequisites.ts";

export const hasOperation = ({ actions }: Transaction): boolean =>
  actions.some((action) => !("lap" in action) && operates({ action }));

/** From `literalFrom` on, Tabs are kept as they were pressed. */
export function planOf(trail: JudgedStep[], indices: Iterable<number>, literalFrom = Infinity): Plan {
  const plan: Plan = [];
  let previous = -1;
  for (const index of [...indices].sort((a, b) => a - b)) {
    const step = stepAt(trail, index);
    const { action, before } = step;
    const isLiteral = index >= literalFrom;
    const landing = "focus" in action || (isTab(action) && !isLiteral) ? landingOf(step) : undefined;
    if (landing) plan.push({ at: locatorOf(before, landing), actions: [] });
    else if (
      isWitnessAction(action) &&
      (!("probe" in action) || (probeOf(action, "focus-pixels") ? index === trail.length - 1 : isLiteral))
    ) {
      const goesOn = previous === index - 1 && (index > literalFrom || startOfTransaction(trail, index) < index);
      if (!goesOn || plan.length === 0) {
        const item = chosenItem(step);
        const holder = restsOnFocus(step) ? focusLocator(before) : null;
        plan.push({ at: item ? locatorOf(before, item) : holder, actions: [] });
      }
      plan.at(-1)?.actions.push(action);
    }
    previous = index;
  }
  return plan;
}

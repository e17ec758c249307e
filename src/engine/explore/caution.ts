/** Controls that the explorer leaves alone. */

import type { Risk } from "../../core/guard/risk.ts";
import { pressesControl, receiverOf, riskOfAction } from "../../core/guard/risk-of-action.ts";
import type { Settings } from "../../core/settings/settings.ts";
import { type Action, isIdle, isTyping, probeOf } from "../../core/trace/action.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { State } from "../../core/trace/state.ts";

/**
 * On the copy, with its requests held, nothing can come of any control. A page that is never reloaded keeps in memory
 * what a key deleted, and would save that with its user's next edit.
 */
function reasonOf(risk: Risk | undefined, { fromHere, allowWrites, allowDestructive }: Settings): string | undefined {
  if (!risk || !(fromHere || allowWrites)) return undefined;
  if (risk === "log-out") return "it may log out";
  return allowDestructive ? undefined : "it may delete, pay or send";
}

/** Why the control must not be activated, if it must not. */
export const reasonToSpare = (node: NodeFacts, settings: Settings): string | undefined =>
  node.fencedOut ? "outside the scope" : reasonOf(node.risk, settings);

export const mayType = ({ fromHere, allowTyping }: Settings): boolean => !fromHere || allowTyping;

/** Whether the explorer may take this action of its own accord. */
export function isAllowed(action: Action, state: State, settings: Settings): boolean {
  if (isTyping(action) && !mayType(settings)) return false;
  // Nothing says what an early timer or a drag would save.
  if ((isIdle(action) || probeOf(action, "drag")) && (settings.fromHere || settings.allowWrites)) return false;
  if (pressesControl(action) && receiverOf(action, state)?.fencedOut) return false;
  return reasonOf(riskOfAction(action, state), settings) === undefined;
}

/** Whether an action may delete, pay, send or log out. */
import { type Action, aimOf, isActivation, keyOf, probeOf } from "../trace/action.ts";
import { activeItem } from "../trace/composite.ts";
import { topModal } from "../trace/layers.ts";
import { labelOf, locate } from "../trace/locate.ts";
import type { NodeFacts } from "../trace/node.ts";
import type { State } from "../trace/state.ts";
import { closest, subtree } from "../trace/tree.ts";
import { type Risk, riskOfQuestion } from "./risk.ts";

/** The element that a key goes to, or that the pointer is aimed at. */
export function receiverOf(action: Action, state: State): NodeFacts | undefined {
  const aim = aimOf(action);
  return aim ? locate(state, aim) : activeItem(state, state.focus?.node);
}

export const pressesControl = (action: Action): boolean =>
  isActivation(action) || "pointer" in action || probeOf(action, "click") !== undefined;

export function riskOfAction(action: Action, state: State): Risk | undefined {
  const node = receiverOf(action, state);
  const key = keyOf(action) ?? "";
  if (node && !node.field && /^(Delete|Backspace)$/.test(key)) return "delete";
  if (!node || !pressesControl(action)) return undefined;
  // Enter in a field presses its form's first submit button.
  const form = node.field && key === "Enter" ? closest(state, node.id, ({ tag }) => tag === "form") : undefined;
  const submit = form && subtree(state, form.id).find(({ submits }) => submits);
  // "Yes" takes its meaning from the question.
  const dialog = node.role === "button" ? topModal(state)?.facts : undefined;
  return node.risk ?? submit?.risk ?? (dialog && (dialog.asks ?? riskOfQuestion(labelOf(dialog), dialog.description)));
}

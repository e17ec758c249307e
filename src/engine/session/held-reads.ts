import { receiverOf, riskOfAction } from "../../core/guard/risk-of-action.ts";
import { type Action, movesFocus } from "../../core/trace/action.ts";
import { topModal } from "../../core/trace/layers.ts";
import type { NodeId } from "../../core/trace/node.ts";
import type { State } from "../../core/trace/state.ts";
import { isExposed, nodeAt } from "../../core/trace/tree.ts";

/** GETs are held from a key that may delete, pay, send or log out, for as long as later keys may be confirming it. */
export interface HeldReads {
  /** The page before that key. */
  before: State;
  /** Such a control may ask to be pressed again. */
  pressed: (NodeId | undefined)[];
}

/** It ends with a key on another control that was there already, in no dialog that has opened since. */
export function heldReadsFor(action: Action, state: State, held: HeldReads | undefined): HeldReads | undefined {
  const id = receiverOf(action, state)?.id;
  if (riskOfAction(action, state)) return { before: held?.before ?? state, pressed: [...(held?.pressed ?? []), id] };
  if (!held || id === undefined || movesFocus(action) || "wait" in action || "idle" in action) return held;
  const { before, pressed } = held;
  const wasThere = nodeAt(before, id) !== undefined && !nodeAt(before, id)?.unseen && isExposed(before, id);
  return wasThere && !pressed.includes(id) && topModal(state)?.node === topModal(before)?.node ? undefined : held;
}

/** Characters that the page takes as commands. */
import { keyOf } from "../trace/action.ts";
import type { NodeFacts } from "../trace/node.ts";
import { isComposite, isField } from "../trace/roles.ts";
import type { State, Transition } from "../trace/state.ts";
import { closest } from "../trace/tree.ts";
import { tabStops } from "./focus.ts";

/** Type-ahead, and a widget's own keys, work only while it has focus, which WCAG 2.1.4 allows. */
export const hasKeysOfItsOwn = (node: NodeFacts): boolean =>
  isField(node) || isComposite(node) || node.states.haspopup !== undefined || node.role === "application";

/** The Tab stops on which a character can only be a shortcut of the page. */
export const plainStops = (state: State): NodeFacts[] =>
  tabStops(state).filter(({ id }) => !closest(state, id, hasKeysOfItsOwn));

/** The name of the key, if the action is one character. */
export function characterKeyOf({ action }: Transition): string | undefined {
  const key = "text" in action ? action.text.replace(/^ $/, "Space") : (keyOf(action) ?? "");
  return key === "Space" || /^\S$/u.test(key) ? key : undefined;
}

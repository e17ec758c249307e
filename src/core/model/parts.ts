/** Buttons that widgets draw for the pointer, and whose work the widget's own keys do. */
import type { NodeFacts, NodeId } from "../trace/node.ts";
import type { State } from "../trace/state.ts";
import { descendants, lineage, perVersion } from "../trace/tree.ts";

/** A tab list's scroll buttons share a wrapper with it this close to them. */
const TAB_BAR_HEIGHT = 2;

/** Thousands of buttons may share a wrapper. */
const tabBars = perVersion(() => new Map<NodeId, boolean>());

function isTabBar(state: State, { id }: NodeFacts): boolean {
  const known = tabBars(state);
  if (!known.has(id)) {
    const inside = descendants(state, id, ({ role }) => role !== "tablist" && role !== "tabpanel");
    const holdsOnlyTabs = !inside.some(({ role, tabbable }) => role === "tabpanel" || (tabbable && role !== "tablist"));
    known.set(id, holdsOnlyTabs && inside.some(({ role }) => role === "tablist"));
  }
  return known.get(id) === true;
}

/** A button in the bar of a tab list, outside the Tab order: the arrows that scroll the tabs, or their overflow menu. */
export function scrollsTabs(state: State, button: NodeFacts): boolean {
  if (button.role !== "button" || button.tabbable) return false;
  return lineage(state, button.parent)
    .slice(0, TAB_BAR_HEIGHT)
    .some((bar) => isTabBar(state, bar));
}

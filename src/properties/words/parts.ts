/** Buttons that widgets draw for the pointer, and whose work the widget's own keys do. */
import type { NodeFacts } from "../../trace/node.ts";
import type { State } from "../../trace/state.ts";
import { descendants, lineage } from "../../trace/tree.ts";

/** A tab list's scroll buttons share a wrapper with it this close to them. */
const TAB_BAR_HEIGHT = 2;

/** A button in the bar of a tab list, outside the Tab order: the arrows that scroll the tabs, or their overflow menu. */
export function scrollsTabs(state: State, button: NodeFacts): boolean {
  if (button.role !== "button" || button.tabbable) return false;
  return lineage(state, button.parent)
    .slice(0, TAB_BAR_HEIGHT)
    .some((bar) => {
      const inside = descendants(state, bar.id, ({ role }) => role !== "tablist" && role !== "tabpanel");
      const holdsOnlyTabs = !inside.some(
        ({ role, tabbable }) => role === "tabpanel" || (tabbable && role !== "tablist"),
      );
      return holdsOnlyTabs && inside.some(({ role }) => role === "tablist");
    });
}

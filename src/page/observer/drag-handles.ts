import type { NodeFacts } from "../../core/trace/node.ts";
import type { Entry } from "./mirror.ts";

const cursorOf = (entry: Entry | undefined): string => (entry ? getComputedStyle(entry.element).cursor : "");

/** What the element's markup or cursor says of dragging it. A cursor counts where it starts, since it is inherited. */
export function dragKindOf(entry: Entry): NodeFacts["suggestsDrag"] {
  if (entry.element.getAttribute("draggable") === "true") return "grab";
  const cursor = cursorOf(entry);
  if (!/(grab|move|resize)$/.test(cursor) || cursor === cursorOf(entry.parent)) return undefined;
  return cursor.endsWith("grab") ? "grab" : "move";
}

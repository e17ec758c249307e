import type { VNode } from "preact";
import { severityOfItem } from "../../core/findings/entries.ts";
import type { Listed } from "./listing.ts";

export function SeverityChip({ item }: { item: Listed }): VNode {
  const severity = severityOfItem(item);
  return <span class={`chip severity ${item.section === "violation" ? severity : ""}`}>{severity}</span>;
}

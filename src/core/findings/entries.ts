/** One cause, one entry: how every view gathers findings and puts the worst first. */
import { bySeverity, type Severity } from "../properties/severity.ts";
import { mayBeFramework } from "./cause.ts";
import { type Finding, problemOf, type Rule, severityOfFinding } from "./finding.ts";
import { isAxeRule } from "./gate/modes.ts";
import { splitPosition } from "./source-file.ts";

export interface Ruled {
  finding: Finding;
  rule: Rule | undefined;
}

export interface Entry<Item> {
  /** The worst of the items, which heads the entry. */
  lead: Item;
  /** The lead is the first. */
  items: Item[];
}

export const severityOfItem = ({ finding, rule }: Ruled): Severity => severityOfFinding(finding, rule);

export const problemOfItem = ({ finding, rule }: Ruled): string => {
  if (!rule) return finding.property;
  // axe-core's titles say "must", and so do not read as praise.
  return isAxeRule(rule.id) ? rule.title : problemOf(rule);
};

/**
 * What the findings of one entry share: the responsible code, whichever properties it breaks; else a property and a
 * component; else a property. axe-core's go by rule. Code that may be a framework's says nothing of what faults share.
 */
export function entryKeyOf({ property, cause, target: { source } }: Finding): string {
  if (cause && !mayBeFramework(cause)) return `${cause.file}:${cause.line}:${cause.column}`;
  if (isAxeRule(property) || !source) return property;
  return [property, source.component, source.file && splitPosition(source.file).file].filter(Boolean).join(" ");
}

const isAxe = ({ finding }: Ruled): number => Number(isAxeRule(finding.property));

/**
 * Items of different parts, such as violations and what is ignored, never share an entry. `partOf` gives a rank, and
 * any text that must be the same too. Within a part, keyboard faults come before axe-core's, and the worst first.
 */
export function entriesOf<Item extends Ruled>(
  items: readonly Item[],
  partOf: (item: Item) => [rank: number, text?: string],
): Entry<Item>[] {
  const sorted = [...items].sort(
    (a, b) => partOf(a)[0] - partOf(b)[0] || isAxe(a) - isAxe(b) || bySeverity(severityOfItem(a), severityOfItem(b)),
  );
  const entries = new Map<string, Entry<Item>>();
  for (const item of sorted) {
    const key = JSON.stringify([partOf(item), entryKeyOf(item.finding)]);
    const entry = entries.get(key) ?? { lead: item, items: [] };
    entry.items.push(item);
    entries.set(key, entry);
  }
  return [...entries.values()];
}

/** A witness as a person would follow it: by the names of its controls, and not by a count of keys. */

import type { Finding } from "../findings/finding.ts";
import { aimOf, describeAction, isArrow, isTab, type Locator } from "../trace/action.ts";
import { quote, roleInWords } from "../trace/describe.ts";

export interface NamedStep {
  /** Such as "Tab" or `type "abc"`. */
  keys: string;
  /** Such as `to button "Save"`. */
  where?: string;
  /** For a person, who has no guards, it changes data on the server. */
  writes: boolean;
}

export const WRITES = "sends a write";

export function nameOf({ role, name }: Pick<Locator, "role" | "name">): string {
  const kind = role === "generic" || role === "none" ? "element" : roleInWords(role);
  return name ? `${kind} ${quote(name)}` : `an unnamed ${kind}`;
}

const isSamePlace = (a: Locator, b: Locator | null | undefined): boolean =>
  a.signature === b?.signature && a.name === b.name && a.index === b.index;

export function namedSteps({ witness, route = [], writes = [] }: Finding): NamedStep[] {
  const steps: NamedStep[] = [];
  for (let from = 0, to = 1; from < witness.length; from = to++) {
    const action = witness[from] as Finding["witness"][number];
    const keys = describeAction(action);
    const moves = isTab(action) || isArrow(action);
    while (moves && to < witness.length && describeAction(witness[to] ?? action) === keys) to++;
    const [aim, end] = [aimOf(action), route[to]];
    const destination = moves && end && !isSamePlace(end, route[from]) ? end : undefined;
    steps.push({
      keys: to - from > 1 && !destination ? `${keys} ×${to - from}` : keys,
      where: destination ? `to ${nameOf(destination)}` : aim && `on ${nameOf(aim)}`,
      writes: writes.some((index) => index >= from && index < to),
    });
  }
  return steps;
}

/** Nothing where the names would add nothing to the keys. */
export function describeSteps(finding: Finding): string | undefined {
  const steps = namedSteps(finding);
  if (!steps.some(({ where, writes }) => where || writes)) return undefined;
  return steps
    .map(({ keys, where, writes }) => [keys, where, writes && `(${WRITES})`].filter(Boolean).join(" "))
    .join(", ");
}

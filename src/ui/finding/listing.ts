/** Findings as the list has them: in sections, in groups and with marks. */

import type { Finding, Rule } from "../../core/findings/finding.ts";
import { isAxeRule } from "../../core/findings/gate/modes.ts";

/** The parts of the list, in their order. */
export const SECTIONS = {
  violation: "Violations",
  review: "Needs review",
  fixed: "Fixed",
  ignored: "Ignored",
} as const;

export type Section = keyof typeof SECTIONS;

export interface Mark {
  text: string;
  tone: "good" | "bad" | "neutral";
}

/** A finding as it is listed. */
export interface Listed {
  finding: Finding;
  rule: Rule;
  section: Section;
  /** Such as "New" or "Still fails". */
  marks: Mark[];
}

/** Pairs findings with their rules, each in the section of its tier and with no marks. */
export function listFindings(findings: readonly Finding[], rules: readonly Rule[]): Listed[] {
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  return findings.map((finding) => {
    const { property: id, tier, basis } = finding;
    const rule = byId.get(id) ?? { id, title: id, tier, basis, wcag: [], harm: "", fix: "" };
    return { finding, rule, section: tier, marks: [] };
  });
}

export interface Group<Item = Listed> {
  section: Section;
  rule: Rule;
  items: Item[];
}

/** By section, then by property. Keyboard properties come before axe's rules, and otherwise in the order found. */
export function groupByProperty<Item extends Listed>(items: readonly Item[]): Group<Item>[] {
  const groups = new Map<string, Group<Item>>();
  for (const item of items) {
    const key = `${item.section} ${item.rule.id}`;
    const group = groups.get(key) ?? { section: item.section, rule: item.rule, items: [] };
    group.items.push(item);
    groups.set(key, group);
  }
  const rank = ({ section, rule }: Group): number =>
    Object.keys(SECTIONS).indexOf(section) * 2 + Number(isAxeRule(rule.id));
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}

/** Findings as the list has them: in sections, in groups and with marks. */

import { type Entry, entriesOf } from "../../core/findings/entries.ts";
import type { Finding, Rule } from "../../core/findings/finding.ts";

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

/** By section, then by cause, with the worst first. */
export const entriesIn = <Item extends Listed>(items: readonly Item[]): Entry<Item>[] =>
  entriesOf(items, ({ section }) => [Object.keys(SECTIONS).indexOf(section)]);

import type { Finding, Rule } from "../../findings/finding.ts";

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

/** An empty string lets everything through. */
export interface Filter {
  text: string;
  section: string;
  property: string;
  criterion: string;
}

export const NO_FILTER: Filter = { text: "", section: "", property: "", criterion: "" };

/** Pairs findings with their rules, each in the section of its tier and with no marks. */
export function listFindings(findings: readonly Finding[], rules: readonly Rule[]): Listed[] {
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  return findings.map((finding) => {
    const { property: id, tier, basis } = finding;
    const rule = byId.get(id) ?? { id, title: id, tier, basis, wcag: [], harm: "", fix: "" };
    return { finding, rule, section: tier, marks: [] };
  });
}

export function applyFilter<Item extends Listed>(items: readonly Item[], filter: Filter): Item[] {
  const words = filter.text.toLowerCase().split(/\s+/);
  return items.filter(({ finding, rule, section, marks }) => {
    const { role, name, selector, source } = finding.target;
    const text = [finding.message, finding.id, rule.id, rule.title, role, name, selector, source?.component]
      .concat(
        rule.wcag,
        marks.map((mark) => mark.text),
      )
      .join(" ")
      .toLowerCase();
    return (
      (!filter.section || section === filter.section) &&
      (!filter.property || rule.id === filter.property) &&
      (!filter.criterion || rule.wcag.includes(filter.criterion)) &&
      words.every((word) => text.includes(word))
    );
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
    Object.keys(SECTIONS).indexOf(section) * 2 + Number(rule.id.startsWith("axe/"));
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}

import { criteriaOf } from "../../core/findings/finding.ts";
import type { Listed } from "./listing.ts";

/** An empty string lets everything through. */
export interface Filter {
  text: string;
  section: string;
  property: string;
  criterion: string;
}

export const NO_FILTER: Filter = { text: "", section: "", property: "", criterion: "" };

export function applyFilter<Item extends Listed>(items: readonly Item[], filter: Filter): Item[] {
  const words = filter.text.toLowerCase().split(/\s+/);
  return items.filter(({ finding, rule, section, marks }) => {
    const { role, name, selector, source } = finding.target;
    const text = [
      finding.message,
      finding.id,
      rule.id,
      rule.title,
      role,
      name,
      selector,
      source?.component,
      source?.file,
    ]
      .concat(
        criteriaOf(finding, rule),
        marks.map((mark) => mark.text),
      )
      .join(" ")
      .toLowerCase();
    return (
      (!filter.section || section === filter.section) &&
      (!filter.property || rule.id === filter.property) &&
      (!filter.criterion || criteriaOf(finding, rule).includes(filter.criterion)) &&
      words.every((word) => text.includes(word))
    );
  });
}

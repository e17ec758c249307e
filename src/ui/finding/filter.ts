import { problemOfItem, severityOfItem } from "../../core/findings/entries.ts";
import { criteriaOf } from "../../core/findings/finding.ts";
import { isAtLeast, type Severity } from "../../core/properties/severity.ts";
import type { Listed } from "./listing.ts";

/** An empty string lets everything through. */
export interface Filter {
  text: string;
  section: string;
  /** This one or worse. */
  severity: Severity | "";
  property: string;
  criterion: string;
}

export const NO_FILTER: Filter = { text: "", section: "", severity: "", property: "", criterion: "" };

export function applyFilter<Item extends Listed>(items: readonly Item[], filter: Filter): Item[] {
  const words = filter.text.toLowerCase().split(/\s+/);
  return items.filter(({ finding, rule, section, marks }) => {
    const { role, name, selector, source } = finding.target;
    const text = [
      finding.message,
      finding.id,
      rule.id,
      rule.title,
      problemOfItem({ finding, rule }),
      finding.cause?.file,
      finding.target.html,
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
      (!filter.severity || isAtLeast(severityOfItem({ finding, rule }), filter.severity)) &&
      (!filter.property || rule.id === filter.property) &&
      (!filter.criterion || criteriaOf(finding, rule).includes(filter.criterion)) &&
      words.every((word) => text.includes(word))
    );
  });
}

import type { VNode } from "preact";
import { criteriaOf } from "../../core/findings/finding.ts";
import { SEVERITIES } from "../../core/properties/severity.ts";
import { capitalise } from "../../core/trace/describe.ts";
import { Icon } from "../widgets/icon.tsx";
import type { Filter } from "./filter.ts";
import { type Listed, SECTIONS } from "./listing.ts";

interface FilterBarProps {
  items: readonly Listed[];
  filter: Filter;
  onChange(filter: Filter): void;
}

export function FilterBar({ items, filter, onChange }: FilterBarProps): VNode {
  function choice(key: keyof Filter, label: string, all: string, options: [value: string, text: string][]): VNode {
    const byValue = new Map(options);
    // What is chosen stays on offer after its last finding has gone.
    if (filter[key] && !byValue.has(filter[key])) byValue.set(filter[key], filter[key]);
    return (
      <select
        aria-label={label}
        value={filter[key]}
        onChange={(event) => onChange({ ...filter, [key]: event.currentTarget.value })}
      >
        <option value="">{all}</option>
        {[...byValue].map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    );
  }

  const sorted = (values: string[]): string[] => values.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const properties = sorted(items.map(({ rule }) => rule.id)).map((id): [string, string] => [id, id]);
  const criteria = sorted(items.flatMap(({ finding, rule }) => criteriaOf(finding, rule))).map(
    (id): [string, string] => [id, `WCAG ${id}`],
  );
  const sections = Object.entries(SECTIONS).filter(([key]) => items.some(({ section }) => section === key));
  const severities = SEVERITIES.slice(0, -1).map((severity, index): [string, string] => [
    severity,
    `${capitalise(severity)}${index > 0 ? " or worse" : ""}`,
  ]);
  return (
    <search class="filter-bar" aria-label="Findings">
      <span class="search">
        <Icon name="filter" />
        <input
          type="search"
          aria-label="Search findings"
          placeholder="Search"
          value={filter.text}
          onInput={(event) => onChange({ ...filter, text: event.currentTarget.value })}
        />
      </span>
      {choice("section", "Tier", "All tiers", sections)}
      {choice("severity", "Severity", "All severities", severities)}
      {choice("property", "Property", "All properties", properties)}
      {choice("criterion", "WCAG criterion", "All criteria", criteria)}
    </search>
  );
}

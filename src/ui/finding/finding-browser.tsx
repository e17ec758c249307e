import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { plural } from "../../core/trace/plural.ts";
import { applyFilter, NO_FILTER } from "./filter.ts";
import { FilterBar } from "./filter-bar.tsx";
import { FindingList } from "./finding-list.tsx";
import { entriesIn, type Listed } from "./listing.ts";

interface FindingBrowserProps<Item> {
  /** From `listFindings`. */
  items: readonly Item[];
  /** Without one, or when it is filtered out, the first finding is shown. */
  selectedId: string | undefined;
  onSelect(id: string): void;
  /** Usually a `FindingDetail`. */
  detail(item: Item): ComponentChildren;
}

/** Filters, the list and the selected finding: side by side where there is room, else one above the other. */
export function FindingBrowser<Item extends Listed>({
  items,
  selectedId,
  onSelect,
  detail,
}: FindingBrowserProps<Item>): VNode {
  const [filter, setFilter] = useState(NO_FILTER);
  const shown = applyFilter(items, filter);
  const entries = entriesIn(shown);
  const selected = shown.find(({ finding }) => finding.id === selectedId) ?? entries[0]?.lead;
  const filtered = Object.values(filter).some(Boolean);
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    pane.current?.scrollTo({ top: 0 });
  }, [selected?.finding.id]);
  return (
    <div class="split-frame">
      <div class="split">
        <div class="split-list">
          <FilterBar items={items} filter={filter} onChange={setFilter} />
          <p role="status" class="filter-count">
            {filtered && `${shown.length} of ${plural(items.length, "finding")} shown`}
          </p>
          {selected && <FindingList entries={entries} selectedId={selected.finding.id} onSelect={onSelect} />}
        </div>
        <div class="split-detail" ref={pane}>
          {selected ? detail(selected) : <p class="empty quiet">No finding matches the search and filters.</p>}
        </div>
      </div>
    </div>
  );
}

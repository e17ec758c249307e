import { Fragment, type VNode } from "preact";
import { useId } from "preact/hooks";
import { indexAfterKey } from "../widgets/arrow-keys.ts";
import { Icon } from "../widgets/icon.tsx";
import { ElementLabel } from "./element-label.tsx";
import { type Group, SECTIONS } from "./listing.ts";
import { Marks } from "./marks.tsx";

interface FindingListProps {
  groups: readonly Group[];
  selectedId: string | undefined;
  onSelect(id: string): void;
}

/**
 * https://www.w3.org/WAI/ARIA/apg/patterns/listbox/, grouped, with selection following focus. The list itself holds the
 * focus, so that none is lost when a finding moves to another group in the middle of a run.
 */
export function FindingList({ groups, selectedId, onSelect }: FindingListProps): VNode {
  const id = useId();
  const items = groups.flatMap((group) => group.items);
  const ids = items.map(({ finding }) => finding.id);

  function onKeyDown(event: KeyboardEvent): void {
    const row = { index: ids.indexOf(selectedId ?? ""), length: ids.length };
    const next = ids[indexAfterKey(event, { ...row, orientation: "vertical" }) ?? -1];
    if (next === undefined) return;
    onSelect(next);
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div
      class="finding-list"
      role="listbox"
      aria-label="Findings"
      aria-activedescendant={selectedId && `${id}-${selectedId}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {groups.map(({ section, rule, items: members }, index) => (
        <Fragment key={`${section} ${rule.id}`}>
          {groups[index - 1]?.section !== section && (
            <div class="section-title" aria-hidden="true">
              {SECTIONS[section]} <span class="count">{items.filter((item) => item.section === section).length}</span>
            </div>
          )}
          {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is not allowed in a listbox. */}
          <div role="group" aria-label={`${SECTIONS[section]}: ${rule.title}`}>
            <div class="group-title" aria-hidden="true">
              <Icon name={section} />
              <span>
                {rule.title} <code>{rule.id}</code>
              </span>
            </div>
            {members.map(({ finding, marks }) => (
              // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and takes the keys.
              <div
                key={finding.id}
                id={`${id}-${finding.id}`}
                role="option"
                aria-selected={finding.id === selectedId}
                onClick={() => onSelect(finding.id)}
              >
                <ElementLabel {...finding.target} />
                {!finding.target.name && <code class="selector">{finding.target.selector}</code>}
                {finding.count > 1 && <span class="chip neutral">×{finding.count}</span>}
                <Marks marks={marks} />
              </div>
            ))}
          </div>
        </Fragment>
      ))}
    </div>
  );
}

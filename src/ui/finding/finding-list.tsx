import { Fragment, type VNode } from "preact";
import { useId } from "preact/hooks";
import { type Entry, problemOfItem, severityOfItem } from "../../core/findings/entries.ts";
import { isAxeRule } from "../../core/findings/gate/modes.ts";
import { indexAfterKey } from "../widgets/arrow-keys.ts";
import { Icon } from "../widgets/icon.tsx";
import { ElementLabel } from "./element-label.tsx";
import { type Listed, SECTIONS } from "./listing.ts";
import { Marks } from "./marks.tsx";
import { SeverityChip } from "./severity-chip.tsx";

interface FindingListProps {
  entries: readonly Entry<Listed>[];
  selectedId: string | undefined;
  onSelect(id: string): void;
}

/** What the findings of an entry have in common: the line of their cause, or their property and component. */
function sharedBy({ finding: { cause, target }, rule }: Listed): string {
  if (cause) return `${rule.id} at ${cause.file.split("/").at(-1)}:${cause.line}`;
  return target.source?.component && !isAxeRule(rule.id) ? `${rule.id} in <${target.source.component}>` : rule.id;
}

/**
 * https://www.w3.org/WAI/ARIA/apg/patterns/listbox/, grouped, with selection following focus. The list itself holds the
 * focus, so that none is lost when a finding moves to another group in the middle of a run.
 */
export function FindingList({ entries, selectedId, onSelect }: FindingListProps): VNode {
  const id = useId();
  const items = entries.flatMap((entry) => entry.items);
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
      {entries.map(({ lead, lead: { section }, items: members }, index) => (
        <Fragment key={lead.finding.id}>
          {entries[index - 1]?.lead.section !== section && (
            <div class="section-title" aria-hidden="true">
              {SECTIONS[section]} <span class="count">{items.filter((item) => item.section === section).length}</span>
            </div>
          )}
          {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is not allowed in a listbox. */}
          <div role="group" aria-label={`${SECTIONS[section]}, ${severityOfItem(lead)}: ${problemOfItem(lead)}`}>
            <div class="group-title" aria-hidden="true">
              <Icon name={section} />
              <span>
                {problemOfItem(lead)} <SeverityChip item={lead} /> <code>{sharedBy(lead)}</code>
              </span>
            </div>
            {members.map(({ finding, rule, marks }) => (
              // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and takes the keys.
              <div
                key={finding.id}
                id={`${id}-${finding.id}`}
                role="option"
                aria-selected={finding.id === selectedId}
                onClick={() => onSelect(finding.id)}
              >
                <ElementLabel {...finding.target} />
                {!finding.target.name && (
                  <code class="selector">{finding.target.shortSelector ?? finding.target.selector}</code>
                )}
                {rule.id !== lead.rule.id && <span class="selector quiet">{problemOfItem({ finding, rule })}</span>}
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

/** For a control that goes away as it leads to a finding. It waits for the list to be drawn. */
export function focusFindingList(): void {
  requestAnimationFrame(() => {
    const list = document.querySelector<HTMLElement>(".finding-list");
    list?.focus();
    list?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  });
}

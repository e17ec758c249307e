import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { indexAfterKey } from "./arrow-keys.ts";

interface TabsProps<Name extends string> {
  label: string;
  names: readonly Name[];
  selected: Name;
  onSelect(name: NoInfer<Name>): void;
  counts?: Partial<Record<Name, number>>;
  /** The selected tab's content. */
  children: ComponentChildren;
}

/** https://www.w3.org/WAI/ARIA/apg/patterns/tabs/, with automatic activation. */
export function Tabs<Name extends string>({
  label,
  names,
  selected,
  onSelect,
  counts,
  children,
}: TabsProps<Name>): VNode {
  const id = useId();

  function onKeyDown(event: KeyboardEvent): void {
    const row = { index: names.indexOf(selected), length: names.length, wraps: true };
    const name = names[indexAfterKey(event, { ...row, orientation: "horizontal" }) ?? -1];
    if (!name) return;
    onSelect(name);
    document.getElementById(`${id}-${name}`)?.focus();
  }

  return (
    <div class="tabs">
      <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {names.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`${id}-${name}`}
            aria-selected={name === selected}
            aria-controls={name === selected ? `${id}-${name}-panel` : undefined}
            tabIndex={name === selected ? 0 : -1}
            onClick={() => onSelect(name)}
          >
            {name} {counts?.[name] ? <span class="count">{counts[name]}</span> : null}
          </button>
        ))}
      </div>
      <div
        key={selected}
        role="tabpanel"
        id={`${id}-${selected}-panel`}
        aria-labelledby={`${id}-${selected}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the pattern asks for it, and it lets the keyboard scroll the panel.
        tabIndex={0}
      >
        {children}
      </div>
    </div>
  );
}

import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { indexAfterKey } from "./arrow-keys.ts";

const ROW_HEIGHT = 24;
/** Drawn beyond the edges, so that a quick scroll shows no gap. */
const SPARE_ROWS = 10;

interface LongListProps {
  label: string;
  length: number;
  selected: number;
  onSelect(index: number): void;
  row(index: number): ComponentChildren;
}

/** A listbox that draws only the rows in view. The selected one is always drawn, as the list points to it. */
export function LongList({ label, length, selected, onSelect, row }: LongListProps): VNode {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(innerHeight);
  const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS);
  const end = Math.min(length, Math.ceil((top + height) / ROW_HEIGHT) + SPARE_ROWS);
  const inView = Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setHeight(list.current?.clientHeight ?? 0));
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    document.getElementById(`${id}-${selected}`)?.scrollIntoView({ block: "nearest" });
    setTop(list.current?.scrollTop ?? 0);
  }, [id, selected]);

  return (
    <div
      ref={list}
      class="long-list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={`${id}-${selected}`}
      tabIndex={0}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      onKeyDown={(event) => {
        const next = indexAfterKey(event, { index: selected, length, orientation: "vertical" });
        if (next !== undefined) onSelect(next);
      }}
    >
      <div style={{ height: `${length * ROW_HEIGHT}px` }}>
        {[...new Set([...inView, selected])]
          .sort((a, b) => a - b)
          .map((index) => (
            // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and takes the keys.
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === selected}
              aria-posinset={index + 1}
              aria-setsize={length}
              style={{ top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` }}
              onClick={() => onSelect(index)}
            >
              {row(index)}
            </div>
          ))}
      </div>
    </div>
  );
}

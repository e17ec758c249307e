interface Row {
  index: number;
  length: number;
  orientation: "horizontal" | "vertical";
  wraps?: boolean;
}

/** How many items Page Up and Page Down pass in a vertical list. */
const PAGE = 10;

/** The item of a composite widget that a key leads to, or undefined when the key is not for moving. */
export function indexAfterKey(event: KeyboardEvent, { index, length, orientation, wraps }: Row): number | undefined {
  // DevTools has shortcuts of its own on these.
  if (event.altKey || event.ctrlKey || event.metaKey || length === 0) return undefined;
  const along: Record<string, number> =
    orientation === "horizontal"
      ? { ArrowLeft: index - 1, ArrowRight: index + 1 }
      : { ArrowUp: index - 1, ArrowDown: index + 1, PageUp: index - PAGE, PageDown: index + PAGE };
  const next = { ...along, Home: 0, End: length - 1 }[event.key];
  if (next === undefined) return undefined;
  event.preventDefault();
  return wraps ? ((next % length) + length) % length : Math.min(Math.max(next, 0), length - 1);
}

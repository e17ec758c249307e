import { matches } from "./builtin.ts";
import { type Entry, findWithin } from "./mirror.ts";
import { isControlEntry } from "./popups.ts";

/** A popup's text is among its first elements. */
const SEARCHED = 200;

/** A box of mere text that has more than a line out of view, and that its markup takes out of the Tab order. */
export function skippedScrollerIn(wrapper: Entry): Entry | undefined {
  const isSkipped = (entry: Entry): boolean => {
    const { element, presence } = entry;
    if (presence !== "shown" || !matches(element, "[tabindex^='-']")) return false;
    const { overflowY, fontSize } = getComputedStyle(element);
    if (!/auto|scroll/.test(overflowY)) return false;
    const outOfView = element.scrollHeight - element.clientHeight;
    return outOfView > 2 * Number.parseFloat(fontSize) && !findWithin(entry, isControlEntry);
  };
  return findWithin(wrapper, isSkipped, SEARCHED);
}

/** How far it is from its top. A reversed column counts its `scrollTop` from its foot. */
export function distanceFromTop({ element }: Entry): number {
  const { display, flexDirection } = getComputedStyle(element);
  const isReversed = /flex/.test(display) && flexDirection === "column-reverse";
  return Math.round(element.scrollTop + (isReversed ? element.scrollHeight - element.clientHeight : 0));
}

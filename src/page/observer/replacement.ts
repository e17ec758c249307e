/** Finds the control that a re-render put in the place of another. */
import { tagOf } from "./builtin.ts";
import { above, type Entry, findWithin } from "./mirror.ts";

/** A replacement is among the first elements of what was rendered again. */
const SEARCHED = 300;

const looksOf = (element: Element): string =>
  JSON.stringify([tagOf(element), element.getAttribute("aria-label"), element.textContent]);

/** The one new element that looks like the entry's, in the box that it has left. */
export function replacementOf(entry: Entry | undefined, appeared: Set<Entry>): Element | undefined {
  if (!entry || entry.element.isConnected) return undefined;
  const holder = above(entry, ({ element }) => element.isConnected);
  const [tag, looks] = [tagOf(entry.element), looksOf(entry.element)];
  const isLike = (each: Entry): boolean =>
    appeared.has(each) && tagOf(each.element) === tag && looksOf(each.element) === looks;
  const first = holder && findWithin(holder, isLike, SEARCHED);
  return first && !findWithin(holder, (each) => each !== first && isLike(each), SEARCHED) ? first.element : undefined;
}

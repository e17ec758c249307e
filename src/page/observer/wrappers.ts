import { matches } from "./builtin.ts";
import { flatParent } from "./flat-tree.ts";
import { above, type Entry } from "./mirror.ts";

const OTHER_CONTENT = 'a[href],input:not([type=hidden],[tabindex="-1"]),select,textarea,h1,h2,h3,h4,h5,h6';

/** The boxes round a control, innermost first, as far as the first that also holds another field, a link or a heading. */
export function wrappersOf(control: Element): Element[] {
  const wrappers: Element[] = [];
  for (let box = flatParent(control); box && !matches(box, "html,body,form,main"); box = flatParent(box)) {
    wrappers.push(box);
    if ([...box.querySelectorAll(OTHER_CONTENT)].some((other) => other !== control)) break;
  }
  return wrappers;
}

export const wrapperEntriesOf = (entry: Entry): Entry[] =>
  wrappersOf(entry.element).flatMap((box) => above(entry, ({ element }) => element === box) ?? []);

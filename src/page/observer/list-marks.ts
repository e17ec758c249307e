/** What only the look of an open list tells: which item is highlighted, and which its field already shows. */

import { alphaOf, areSideBySide, rectOf } from "./geometry.ts";
import { ariaIsTrue } from "./internals.ts";
import { type Entry, holds, within } from "./mirror.ts";
import { listItems } from "./popups.ts";
import { wrapperEntriesOf } from "./wrappers.ts";

/** A select draws its value among this many elements round the one that has focus. */
const FIELD_ELEMENTS = 60;

type Look = (style: CSSStyleDeclaration) => string;

const fill: Look = ({ backgroundColor, outlineStyle }) =>
  (alphaOf(backgroundColor) > 0 ? backgroundColor : "") + (outlineStyle === "none" ? "" : outlineStyle);

/** Chosen and disabled items differ in these too, so they count only in a list where no fill stands out. */
const lettering: Look = ({ color, fontWeight, boxShadow, borderLeftColor }) =>
  [color, fontWeight, boxShadow, borderLeftColor].join();

function oddOnes(items: Entry[], look: Look): Entry[] {
  const looks = items.map((item) =>
    [item, ...item.children.slice(0, 1)].map(({ element }) => look(getComputedStyle(element))).join(""),
  );
  const count = (wanted: string): number => looks.filter((each) => each === wanted).length;
  // In a short list, the chosen item and the highlighted one together may outnumber the plain.
  const [usual] = looks.includes("")
    ? [""]
    : [...new Set(looks)].sort((a, b) => count(b) - count(a) || a.length - b.length);
  return items.filter((_, i) => looks[i] !== usual);
}

/** The items of a list that are styled unlike most. The days of a calendar are no list. */
export function markedItems(list: Entry): Entry[] {
  const items = listItems(list).filter(({ element }) => !ariaIsTrue(element, "aria-disabled"));
  const [first, second] = items.map(({ element }) => rectOf(element));
  if (first && second && areSideBySide(first, second)) return [];
  const filled = oddOnes(items, fill);
  // Of two items, either could be the one that is lettered differently.
  return filled.length > 0 || items.length <= 2 ? filled : oddOnes(items, lettering);
}

function wordsRound(field: Entry, list: Entry): Set<string> {
  const nearby = new Set<Entry>();
  for (const wrapper of [field, ...wrapperEntriesOf(field)]) {
    for (const entry of within(wrapper)) {
      if (nearby.size > FIELD_ELEMENTS) break;
      if (!holds(list, entry)) nearby.add(entry);
    }
  }
  const wordsOf = ({ element, text }: Entry): string =>
    element instanceof HTMLInputElement && element.type !== "password" ? element.value : text;
  return new Set([...nearby].map(wordsOf));
}

/** The items whose text is the field's value, or is drawn beside it as a value or a token. */
export function chosenItems(list: Entry, field: Entry): Entry[] {
  const shown = wordsRound(field, list);
  return listItems(list).filter((item) => {
    const texts = [...within(item)].map(({ text }) => text).filter(Boolean);
    return texts.length > 0 && (shown.has(texts.join(" ")) || shown.has(texts[0] as string));
  });
}

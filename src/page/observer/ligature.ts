/** Words that an icon font draws as one glyph. */

import { flatChildren } from "./flat-tree.ts";

/** Five letters of a text font are wider than this, in ems. An icon is about one em wide. */
const ICON_EMS = 1.3;
/** A longer name is text, with or without icons in it. */
const LONGEST_ICONS = 60;

const LIGATURE = /^[a-z\d_]+$/;

const isIconFont = ({ fontFamily }: CSSStyleDeclaration): boolean => /^[^,]*(icons?|symbols)\b/i.test(fontFamily);

/** Before the font has loaded, its name tells. */
function isDrawnAsIcon(text: Text, holder: Element): boolean {
  const style = getComputedStyle(holder);
  if (isIconFont(style)) return true;
  const range = new Range();
  range.selectNode(text);
  const ems = range.getBoundingClientRect().width / Number.parseFloat(style.fontSize);
  return text.data.trim().length >= 5 && ems > 0 && ems <= ICON_EMS;
}

function ligaturesIn(holder: Element): string[] {
  const written = flatChildren(holder).flatMap((child) =>
    child instanceof Text && LIGATURE.test(child.data.trim()) && isDrawnAsIcon(child, holder) ? child.data.trim() : [],
  );
  const generated = ["::before", "::after"].flatMap((pseudo) => {
    const style = getComputedStyle(holder, pseudo);
    const [, word = ""] = /^"(.*)"$/.exec(style.content) ?? [];
    return LIGATURE.test(word) && isIconFont(style) ? word : [];
  });
  return [...written, ...generated];
}

/** The name has no word but the ligatures of these elements. A badge may add a number. */
export function isMadeOfLigatures(name: string, sources: Iterable<Element>): boolean {
  if (name.length > LONGEST_ICONS || !/^[a-z\d_ +]+$/.test(name) || !/[a-z]/.test(name)) return false;
  const words = [...sources].flatMap(ligaturesIn).sort((a, b) => b.length - a.length);
  const rest = words.reduce((left, word) => left.replace(word, ""), name);
  return rest !== name && /^[\d +]*$/.test(rest);
}

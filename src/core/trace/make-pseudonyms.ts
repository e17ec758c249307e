/** Writes a text in pseudonyms: one character of an old script for each of its own, and like words alike. */

import { DIGITS, hasPseudonyms, LETTERS, PSEUDONYM, PUNCTUATION, SIGN } from "../privacy/pseudonyms.ts";
import { hash } from "./hash.ts";

/** A word, a number or any other one character. */
const UNIT = new RegExp(
  `(${SIGN})|[[\\p{L}\\p{M}]--\\p{Ideographic}--\\p{DI}--${PSEUDONYM}]+|[\\p{N}--${PSEUDONYM}]+|[^\\s${PSEUDONYM}]`,
  "gv",
);

/** A character is shifted by the key and by those before it, so the beginning of a word stands for the same in any word. */
function pseudonymForUnit(unit: string, key: string): string {
  const { first, count } = /^\p{N}/u.test(unit) ? DIGITS : /^\p{P}/u.test(unit) ? PUNCTUATION : LETTERS;
  let [state, written] = [hash(key), ""];
  for (const character of unit) {
    const shift = Number.parseInt(state.slice(0, 6), 16);
    written += String.fromCharCode(first + (((character.codePointAt(0) ?? 0) + shift) % count));
    state = hash(character + state);
  }
  return written;
}

export const pseudonymFor = (text: string, key: string): string =>
  text.toLowerCase().replace(UNIT, (unit, sign?: string) => sign ?? pseudonymForUnit(unit, key));

const shapeOf = (text: string): string =>
  pseudonymFor(text, "").replace(/\p{L}/gu, "a").replace(/\p{N}/gu, "0").replace(/\p{P}/gu, ".");

/** Only one of the two is redacted, so all that can be compared is the lengths of their words. */
export const mayRepeat = (whole: string, part: string): boolean =>
  hasPseudonyms(whole) !== hasPseudonyms(part) && shapeOf(whole).includes(shapeOf(part));

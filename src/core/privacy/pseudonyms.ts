/**
 * What the `redact` selectors match leaves the page as pseudonyms: one character of an old script for each of its own.
 * Like words have like pseudonyms, so the properties can still tell that a text changed, or that one repeats another.
 * Every output has a mark in their place. Each character of a pseudonym shows it to be one, so any part of it is found too.
 */
import { hash } from "../trace/hash.ts";
import { REDACTED, REDACTED_IN_ADDRESS } from "./marks.ts";

/** The letters and the punctuation of Phags-pa, and the ceremonial digits of Tai Tham. */
const LETTERS = { first: 0xa840, count: 52 };
const PUNCTUATION = { first: 0xa874, count: 4 };
const DIGITS = { first: 0x1a90, count: 10 };

const PSEUDONYM = "[\\ua840-\\ua877\\u1a90-\\u1a99]";
const ANY = new RegExp(PSEUDONYM);

/** These signs stay as they are, since the properties know progress and an icon's ligature by them. */
const SIGN = "[%…_]|\\.{3}";
const RUN = new RegExp(`${PSEUDONYM}(?:\\s*(?:${PSEUDONYM}|${SIGN}))*`, "g");

/** A word, a number or any other one character. Spaces, an icon font's glyphs and marks of no width are none of these. */
const UNIT = new RegExp(
  `(${SIGN})|[[\\p{L}\\p{M}]--\\p{Ideographic}--\\p{DI}--${PSEUDONYM}]+|[\\p{N}--${PSEUDONYM}]+|[^\\s\\p{Co}\\p{DI}${PSEUDONYM}]`,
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

export const hasPseudonyms = (text: string): boolean => ANY.test(text);

export const markPseudonyms = (text: string): string => text.replace(RUN, REDACTED);

type Plain = Record<string, unknown>;

/** The address of a redacted link or frame is compared with those that clicks lead to, so it stays as it is until here. */
function hiddenAddressOf(object: Plain): Plain {
  const key = object.redacted === true && ["href", "url"].find((each) => typeof object[each] === "string");
  return key ? { [key]: `${String(object[key]).split(":")[0]}:${REDACTED_IN_ADDRESS}` } : {};
}

/** Plain data with marks for its pseudonyms. What has none is not copied. */
export function withoutPseudonyms<T>(data: T): T {
  if (typeof data === "string") return markPseudonyms(data) as T;
  if (typeof data !== "object" || data === null) return data;
  const changes = hiddenAddressOf(data as Plain);
  for (const [key, value] of Object.entries(data)) {
    const marked = withoutPseudonyms(value);
    if (marked !== value && !(key in changes)) changes[key] = marked;
  }
  return Object.keys(changes).length === 0 ? data : Object.assign(Array.isArray(data) ? [] : {}, data, changes);
}

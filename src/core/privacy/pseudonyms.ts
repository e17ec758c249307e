/**
 * What the `redact` selectors match leaves the page as pseudonyms, so the properties can still tell that a text changed,
 * or that one repeats another. Every output has a mark in their place. Each character of a pseudonym shows it to be
 * one, so any part of it is found too.
 */
import { REDACTED, REDACTED_IN_ADDRESS } from "./marks.ts";

/** The letters and the punctuation of Phags-pa, and the ceremonial digits of Tai Tham. */
export const LETTERS = { first: 0xa840, count: 52 };
export const PUNCTUATION = { first: 0xa874, count: 4 };
export const DIGITS = { first: 0x1a90, count: 10 };

export const PSEUDONYM = "[\\ua840-\\ua877\\u1a90-\\u1a99]";
const ANY = new RegExp(PSEUDONYM);

/**
 * These stay as they are. The properties know progress and an icon's ligature by the first four, and an icon font's
 * glyphs and the marks of no width say nothing.
 */
export const SIGN = "\\.{3}|[%…_\\p{Co}\\p{DI}]";
const RUN = new RegExp(`(?:${SIGN})*${PSEUDONYM}(?:\\s*(?:${PSEUDONYM}|${SIGN}))*`, "gu");

export const hasPseudonyms = (text: string): boolean => ANY.test(text);

export const markPseudonyms = (text: string): string => (hasPseudonyms(text) ? text.replace(RUN, REDACTED) : text);

type Plain = Record<string, unknown>;

/** The address of a redacted link or frame is compared with those that clicks lead to, so it stays as it is until here. */
function hiddenAddressOf(object: Plain): Plain {
  const key =
    object.redacted === true && ["href", "url", "documentUrl"].find((each) => typeof object[each] === "string");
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

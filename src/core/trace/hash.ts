import { markPseudonyms } from "../privacy/pseudonyms.ts";

/**
 * Two FNV-1a hashes with different offsets and primes, as 16 hex digits. Finding ids depend on it: never change it.
 * Hashes are stored, and pseudonyms differ from run to run, so those count as their mark.
 */
export function hash(words: string): string {
  const text = markPseudonyms(words);
  let high = 0x811c9dc5;
  let low = 0x9e3779b9;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    high = Math.imul(high ^ unit, 0x01000193);
    low = Math.imul(low ^ unit, 0x5bd1e995);
  }
  return (high >>> 0).toString(16).padStart(8, "0") + (low >>> 0).toString(16).padStart(8, "0");
}

/** A name as it counts for identity: "Cart (3)" is still "Cart (4)". */
export const withoutNumbers = (name: string): string =>
  name
    .replace(/\p{N}+(?:[.,:]\p{N}+)*/gu, "")
    .replace(/\s+/g, " ")
    .trim();

/** A real screen reader reads what the observer never does: the content of fields, and what the settings redact. */
import { isRedacted, REDACTED } from "./marks.ts";

const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/**
 * It may say a part of a text, or put its own words between the parts, so each word is looked for by itself. Those of
 * the `simulated` speech are public. Where that has lost a secret, the secret is not known here, and nothing is kept.
 */
export function withoutPrivateWords(said: string[], simulated: string[], privateTexts: Iterable<string>): string[] {
  if (said.length > 0 && simulated.some(isRedacted)) return [REDACTED];
  const publicWords = new Set(simulated.join(" ").toLowerCase().match(WORD));
  const hidden = [...privateTexts].join(" ").toLowerCase();
  const isPrivate = (word: string): boolean => !publicWords.has(word) && hidden.includes(word);
  return said.map((line) => line.replace(WORD, (word) => (isPrivate(word.toLowerCase()) ? REDACTED : word)));
}

/** What a journey asks of the page at one moment, and how its words are matched. */
import type { z } from "zod";
import { escapeForPattern } from "../privacy/marks.ts";
import { PSEUDONYM } from "../privacy/pseudonyms.ts";
import type { checkpointSchema } from "./schema/step.ts";

type Any = z.infer<typeof checkpointSchema>;
export type CheckpointKind = Any["kind"];
export type Checkpoint<K extends CheckpointKind = CheckpointKind> = Extract<Any, { kind: K }>;

/** Case, spacing, the form of accents and the curl of quotes make no difference to a listener. */
export const asSpoken = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\u00ad\u200b\u200e\u200f]/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** Scripts that are written without spaces have no edge of a word to look for. */
const WORD_CHARACTER = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}]/u;

/** Where the words begin in the text. "1 item" is not in "11 items", nor "valid" in "invalid", nor "£12" in "£12.99". */
export function mentionsOf(words: string, text: string): number[] {
  const [wanted, said] = [asSpoken(words), asSpoken(text)];
  const splitsWord = (at: number): boolean =>
    WORD_CHARACTER.test(said.charAt(at - 1)) && WORD_CHARACTER.test(said.charAt(at));
  const splitsNumber = (at: number): boolean =>
    [at - 2, at - 1].some((from) => from >= 0 && /^\d[.,]\d$/.test(said.slice(from, from + 3)));
  const isEdge = (at: number): boolean => !splitsWord(at) && !splitsNumber(at);
  const found: number[] = [];
  for (let at = wanted ? said.indexOf(wanted) : -1; at >= 0; at = said.indexOf(wanted, at + 1)) {
    if (isEdge(at) && isEdge(at + wanted.length)) found.push(at);
  }
  return found;
}

export const mentions = (text: string, words: string): boolean => mentionsOf(words, text).length > 0;

/** The text would have the words, if its pseudonyms stood for the right characters. */
export function mayMention(text: string, words: string): boolean {
  const wanted = [...asSpoken(words)];
  const anyOf = (character: string): string => `(?:${escapeForPattern(character)}|${PSEUDONYM})`;
  const edge = (look: string, at: number): string =>
    WORD_CHARACTER.test(wanted.at(at) ?? "") ? `(?${look}[\\p{L}\\p{N}])` : "";
  const pattern = wanted.map((character) => (character === " " ? character : anyOf(character))).join("");
  return new RegExp(`${edge("<!", 0)}${pattern}${edge("!", -1)}`, "u").test(asSpoken(text));
}

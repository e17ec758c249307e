/** What a journey asks of the page at one moment, with the facts that only its runner could gather. */
import type { NodeFacts, NodeId } from "./node.ts";

export interface Facts {
  /** `transcript` is what was spoken since the user last began to do something. */
  heard: { text: string; transcript: string[] };
  /** `shownIn` holds the signal on screen. `loaded`: it came with a new document. */
  completion: { text: string; transcript: string[]; shownIn?: NodeId; loaded: boolean };
  /** For each text, its places in the reading order, as a line's number plus the share of the line before it. */
  together: { texts: string[]; places: number[][]; within: number };
  /** `order` is the two as real keys met them. */
  succession: { last: NodeFacts; order: NodeId[] };
  /** `keys` is absent when no key got there. */
  route: { keys?: number; budget?: number };
}

/** `about` is the control that the user was going to, or had last used. `step` counts the journey's steps from 1. */
export type Checkpoint<K extends keyof Facts = keyof Facts> = {
  [Kind in K]: { kind: Kind; step: number; about: NodeFacts } & Facts[Kind];
}[K];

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

/** Where the words begin in the text. "1 item" is not in "11 items", nor "valid" in "invalid". */
export function mentionsOf(words: string, text: string): number[] {
  const [wanted, said] = [asSpoken(words), asSpoken(text)];
  const splitsWord = (at: number): boolean =>
    WORD_CHARACTER.test(said.charAt(at - 1)) && WORD_CHARACTER.test(said.charAt(at));
  const found: number[] = [];
  for (let at = wanted ? said.indexOf(wanted) : -1; at >= 0; at = said.indexOf(wanted, at + 1)) {
    if (!splitsWord(at) && !splitsWord(at + wanted.length)) found.push(at);
  }
  return found;
}

export const mentions = (text: string, words: string): boolean => mentionsOf(words, text).length > 0;

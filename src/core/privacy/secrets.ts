/**
 * Text that is being typed, which the observer removes before anything leaves the page. It is eager, since an echo may
 * show what had been typed so far. Signatures, and so finding ids, are made from the cleaned names.
 */
import { Echoes } from "./echoes.ts";
import { REDACTED } from "./marks.ts";

/** Shorter texts are hidden only as whole words, or "e" would take a letter out of every name. */
const SUBSTRING_LENGTH = 4;
/** A single character says next to nothing, and occurs as a word all over a page. */
const SHORTEST_SECRET = 2;

export class Secrets {
  readonly #secrets = new Set<string>();
  #echoes: Echoes | undefined;

  hide(text: string): void {
    const words = [
      text.trim().replace(/\s+/g, " "),
      ...text.split(/[\s,@]+/).filter((word) => word.length >= SUBSTRING_LENGTH),
    ];
    for (const word of words) if (word.length >= SHORTEST_SECRET) this.#secrets.add(word.slice(0, 200));
    this.#echoes = undefined;
  }

  clean(text: string): string {
    this.#echoes ??= new Echoes([...this.#secrets], SUBSTRING_LENGTH);
    return this.#echoes.replace(text, REDACTED);
  }
}

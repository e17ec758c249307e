/** A set of secret texts, and their removal from other text. */

export const REDACTED = "[redacted]";

/** Shorter texts are hidden only as whole words, or "e" would take a letter out of every name. */
const SUBSTRING_LENGTH = 4;
/** A single character says next to nothing, and occurs as a word all over a page. */
const SHORTEST_SECRET = 2;

const escapeForPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export class Secrets {
  readonly #secrets = new Set<string>();
  #pattern: RegExp | undefined;

  get secrets(): string[] {
    return [...this.#secrets];
  }

  /** An echo may show one word of it, or what had been typed so far. */
  hide(text: string): void {
    const words = [
      text.trim().replace(/\s+/g, " "),
      ...text.split(/[\s,@]+/).filter((word) => word.length >= SUBSTRING_LENGTH),
    ];
    for (const word of words) if (word.length >= SHORTEST_SECRET) this.#secrets.add(word.slice(0, 200));
    this.#pattern = undefined;
  }

  clean(text: string): string {
    if (this.#secrets.size === 0) return text;
    this.#pattern ??= new RegExp(
      this.secrets
        .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed()), secret.replaceAll(" ", "+")])
        .sort((a, b) => b.length - a.length)
        .map((secret) =>
          secret.length >= SUBSTRING_LENGTH
            ? escapeForPattern(secret)
            : `(?<![\\p{L}\\p{N}])${escapeForPattern(secret)}(?![\\p{L}\\p{N}])`,
        )
        .join("|"),
      "giu",
    );
    return text.replace(this.#pattern, REDACTED);
  }
}

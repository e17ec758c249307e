/**
 * Texts that a person typed or a login supplied, and their removal from other text. They are kept for long and may be
 * ordinary words, so this is more sparing than `Secrets`.
 */
import { Echoes } from "./echoes.ts";
import { REDACTED, REDACTED_IN_ADDRESS } from "./marks.ts";

const SHORTEST_SECRET = 3;
const SHORTEST_WORD = 4;
/** A shorter secret is found only as a whole word: "admin" leaves "Administration" alone. */
const SUBSTRING_LENGTH = 6;
/** Up to this many words are a name or a search, and each says something. More are a sentence. */
const WORDS_OF_A_NAME = 4;

const ADDRESS = /((?:https?|wss?):\/\/[^\s/?#"<>]*)([^\s?#"<>]*)([^\s"<>]*)/;

/** It could be a word of any page, or of our own messages. */
const isOrdinary = (secret: string): boolean => /^(\p{L}{1,12}|\d{1,4})$/u.test(secret);

/** The text, and the parts of it that a page may show alone, such as the name in an email address. */
function secretsIn(text: string): string[] {
  const words = text.split(/[\s,]+/).map((word) => word.replace(/^\p{P}+|\p{P}+$/gu, ""));
  const telling = words.length <= WORDS_OF_A_NAME ? words : words.filter((word) => /[\d@]/.test(word));
  const parts = telling.flatMap((word) => [word, word.replace(/@.*/, "")]);
  return [text.trim().replace(/\s+/g, " "), ...parts.filter((part) => part.length >= SHORTEST_WORD)].filter(
    (secret) => secret.length >= SHORTEST_SECRET,
  );
}

export class SecretTexts {
  readonly #all: Echoes;
  readonly #unusual: Echoes;
  /** The user "admin" must not take /admin out of every address and #admin out of every selector. */
  readonly #long: Echoes;

  constructor(texts: readonly string[]) {
    const secrets = [...new Set(texts.flatMap(secretsIn))];
    const echoesOf = (test: (secret: string) => boolean): Echoes => new Echoes(secrets.filter(test), SUBSTRING_LENGTH);
    this.#all = echoesOf(() => true);
    this.#unusual = echoesOf((secret) => !isOrdinary(secret));
    this.#long = echoesOf((secret) => !isOrdinary(secret) || secret.length >= SUBSTRING_LENGTH);
  }

  /** For the page's own words. */
  fromText(text: string): string {
    return this.#aroundAddresses(text, (words) => this.#all.replace(words, REDACTED));
  }

  /** For a sentence of ours, in which the page's words are in quotes. */
  fromSentence(text: string): string {
    return this.#aroundAddresses(
      text.replace(/".*"/s, (quoted) => this.fromText(quoted)),
      (words) => this.#unusual.replace(words, REDACTED),
    );
  }

  /** For an address, a path or a selector. */
  fromReference(text: string): string {
    return this.#aroundAddresses(text, (path) => this.#long.replace(path, REDACTED_IN_ADDRESS));
  }

  /** An origin stays whole, since it says which site was tested. */
  #aroundAddresses(text: string, clean: (words: string) => string): string {
    const inAddress = (echoes: Echoes) => (part: string) => echoes.replace(part, REDACTED_IN_ADDRESS);
    const cleaners = [clean, String, inAddress(this.#long), inAddress(this.#all)];
    return text
      .split(ADDRESS)
      .map((part, index) => cleaners[index % cleaners.length]?.(part))
      .join("");
  }
}

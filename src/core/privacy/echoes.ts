/** Finds secret texts where a page repeats them: in any letter case, encoded, regrouped or cut short. */
import { ANY_MARK, escapeForPattern } from "./marks.ts";

/** The beginning of a long token is matched, and the rest of the token goes with it. */
const LONGEST_MATCHED = 200;
/** A shorter beginning of a secret, or its Base64, would be found by chance. */
const SHORTEST_PART = 5;
/** Texts in a trace are cut at 200 characters with no ellipsis, and redaction may have shortened them since. */
const MAY_BE_CUT = 150;
/** A card or telephone number, which pages show in groups. */
const LONG_NUMBER = /^\+?(?:\d[ -]?){7,}$/;
/** A page may draw each character of a code in a box of its own, and the text of the boxes then has spaces in it. */
const CODE = /^[a-z\d]{4,32}$/i;

/** These begin only where a word does. Trying each letter of a long word, such as a data URL, would take seconds. */
const BEFORE_CUT = /(?<=^|\s|…|\.\.\.)\S+?(?=…|\.\.\.)/g;
const BEFORE_CUT_OR_END = /(?<=^|\s|…|\.\.\.)\S+?(?=…|\.\.\.|$)/g;

const bytesOf = (text: string): number[] => [...new TextEncoder().encode(text)];

/** A character as it is, escaped by a backslash, as an HTML entity, and percent-encoded once or twice. */
function spellingsOf(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  if (character === " ") return String.raw`(?:[\s+_-]|%(?:25)?20)+`;
  const encoded = bytesOf(character).map((byte) => `%(?:25)?${byte.toString(16).padStart(2, "0")}`);
  const plain = /[._]/.test(character) ? "[._ -]" : escapeForPattern(character);
  return String.raw`(?:\\?${plain}|&#?\w+;|${encoded.join("")})`;
}

function sourceOf(secret: string, substringLength: number): string {
  const characters = [...secret];
  const source = LONG_NUMBER.test(secret)
    ? [...secret.replace(/\D/g, "")].join("(?:[ .+-]|%20)?")
    : characters.slice(0, LONGEST_MATCHED).map(spellingsOf).join("");
  if (characters.length >= LONGEST_MATCHED) return String.raw`${source}[\w.~+/=%-]*`;
  return secret.length >= substringLength ? source : String.raw`(?<![\p{L}\p{N}])${source}(?![\p{L}\p{N}])`;
}

function formsOf(secret: string): string[] {
  const base64 = btoa(String.fromCharCode(...bytesOf(secret.slice(0, LONGEST_MATCHED)))).replace(/=+$/, "");
  const encoded = secret.length > SHORTEST_PART ? [base64, base64.replaceAll("+", "-").replaceAll("/", "_")] : [];
  // Upper case can be longer: "ß" becomes "SS".
  const cased = secret.toUpperCase().length === secret.length ? [] : [secret.toUpperCase()];
  const boxed = CODE.test(secret) ? [[...secret].join(" ")] : [];
  return [secret, secret.normalize("NFC"), secret.normalize("NFD"), ...cased, ...encoded, ...boxed];
}

export class Echoes {
  readonly #pattern: RegExp | undefined;
  readonly #lowerCased: string[];

  /** A secret shorter than `substringLength` is found only as a whole word. */
  constructor(secrets: readonly string[], substringLength: number) {
    const forms = [...new Set(secrets.flatMap(formsOf))].sort((a, b) => b.length - a.length);
    const sources = forms.map((form) => sourceOf(form, substringLength));
    // The marks come first, so that no secret is found inside one.
    this.#pattern = forms.length > 0 ? new RegExp([`(${ANY_MARK.source})`, ...sources].join("|"), "giu") : undefined;
    this.#lowerCased = secrets.map((secret) => secret.toLowerCase());
  }

  replace(text: string, mark: string): string {
    if (!this.#pattern) return text;
    const replaced = text.replace(this.#pattern, (_, present: string | undefined) => present ?? mark);
    const cuts = text.length >= MAY_BE_CUT ? BEFORE_CUT_OR_END : BEFORE_CUT;
    return replaced.replace(cuts, (word) => this.#withoutBeginning(word, mark));
  }

  /** The word stands before a cut, and may end with the beginning of a secret. */
  #withoutBeginning(word: string, mark: string): string {
    const lowerCased = word.toLowerCase();
    for (const secret of this.#lowerCased) {
      const at = lowerCased.lastIndexOf(secret.slice(0, SHORTEST_PART));
      if (at >= 0 && secret.length > SHORTEST_PART && secret.startsWith(lowerCased.slice(at)))
        return word.slice(0, at) + mark;
    }
    return word;
  }
}

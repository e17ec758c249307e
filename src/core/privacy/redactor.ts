/** The one place where secrets are taken out of results, evidence and events. Every output passes through it. */

import { escapeForPattern, REDACTED_IN_ADDRESS } from "./marks.ts";
import { withoutPseudonyms } from "./pseudonyms.ts";
import { SecretTexts } from "./secret-texts.ts";
import { withoutQueryValues, withoutSecrets } from "./url-secrets.ts";

const keys = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Our own vocabulary, hashes and pictures, which a chance match would break. */
const KEPT = keys(`id findingId formerIds property tier basis confirmation status stoppedBecause kind type wait key
  signature place rule rules tool browser screenshot strategy formula role tag attribute method checks check step`);

/** The page's own addresses. Those of its links lose their secrets too, but are too many to look for in all text. */
const OWN_ADDRESSES = keys("url urls page finalUrl load endpoint");

const REFERENCES = keys("url urls page finalUrl load endpoint href documentUrl selector file");

/** Sentences of ours, which quote the page. */
const SENTENCES = keys("message action next element about reason prerequisites warnings cause activity");

/** Under any other key, one word in lower case is a value of an enumeration. */
const PAGE_WORDS =
  keys(`name text value valuetext valuenow title description placeholder phrase message from to announcements
  announced speech orca spoken chosen options lines links url href`);

const ABSOLUTE_PATH = /^(?:[a-z]:)?[\\/]/i;
const FILE_ADDRESS = /(file:\/\/)[^\s"<>?#]*\//g;

type Plain = Record<string, unknown>;

interface Changes {
  text(text: string, key: string, holder: Plain): string;
  /** Gives what to go on with in the place of an object. */
  object(object: Plain): Plain;
}

function changed(value: unknown, changes: Changes, key = "", holder: Plain = {}): unknown {
  if (KEPT.has(key)) return value;
  if (typeof value === "string") return changes.text(value, key, holder);
  if (Array.isArray(value)) return value.map((item) => changed(item, changes, key, holder));
  if (typeof value !== "object" || value === null) return value;
  const copy = changes.object({ ...value });
  for (const name in copy) copy[name] = changed(copy[name], changes, name, copy);
  return copy;
}

/** Where the project's root is not known: from its source folder on, or else the file's name. */
const tailOf = (file: string): string => /.*[\\/](src[\\/].*)/.exec(file)?.[1] ?? file.replace(/.*[\\/]/, "");

/**
 * What fields hold may be a person's own. A held form would have sent it in the query, and a choice in a list is noted
 * only for recording a journey.
 */
function withoutFormValues({ chosen, ...object }: Plain): Plain {
  return object.kind === "navigation" && object.held
    ? { ...object, url: withoutQueryValues(String(object.url)) }
    : object;
}

export class Redactor {
  #texts: readonly string[];
  #secretTexts: SecretTexts;
  readonly #inProject: (file: string) => string | undefined;
  /** The secrets that were found in the page's own addresses so far. The page may repeat them. */
  readonly #tokens = new Set<string>();

  /** `inProject` gives the relative path of a source file that is named by an absolute one. */
  constructor(texts: readonly string[] = [], inProject: (file: string) => string | undefined = () => undefined) {
    this.#texts = texts;
    this.#secretTexts = new SecretTexts(texts);
    this.#inProject = inProject;
  }

  /** From now on these texts are taken out too. */
  learn(texts: readonly string[]): void {
    if (texts.every((text) => this.#texts.includes(text))) return;
    this.#texts = [...new Set([...this.#texts, ...texts])];
    this.#secretTexts = new SecretTexts(this.#texts);
  }

  /** A copy of plain data that can be shared: without the secret texts, the secrets of addresses and absolute paths. */
  redact<T>(data: T): T {
    const text: Changes["text"] = (each, key) => this.#withoutAddressSecrets(each, key);
    return this.withoutTexts(this.#withoutTokens(changed(data, { text, object: withoutFormValues }))) as T;
  }

  /** Leaves tokens in addresses, for data that stays on this machine and must lead back to its page. */
  withoutTexts<T>(data: T): T {
    const marked = withoutPseudonyms(data);
    if (this.#texts.length === 0) return marked;
    return changed(marked, {
      text: (text, key, holder) => this.#withoutSecretTexts(text, key, holder),
      // A witness that types a secret keeps only its length, so that a replay asks for it again.
      object: (object) =>
        Object.keys(object).length === 1 && typeof object.text === "string" && this.#texts.includes(object.text)
          ? { typed: [...object.text].length }
          : object,
    }) as T;
  }

  #withoutSecretTexts(text: string, key: string, holder: Plain): string {
    const isTypedByRun = key === "text" && Object.keys(holder).length === 1;
    if (isTypedByRun || (!PAGE_WORDS.has(key) && /^[a-z-]*$/.test(text))) return text;
    if (REFERENCES.has(key)) return this.#secretTexts.fromReference(text);
    const isOurs = SENTENCES.has(key) && holder.kind !== "browser-dialog";
    return isOurs ? this.#secretTexts.fromSentence(text) : this.#secretTexts.fromText(text);
  }

  #withoutAddressSecrets(text: string, key: string): string {
    if (key === "file" && ABSOLUTE_PATH.test(text)) return this.#inProject(text) ?? tailOf(text);
    const isOwn = OWN_ADDRESSES.has(key);
    // Reports of earlier releases name a page on disk as it was given.
    const relative = isOwn && ABSOLUTE_PATH.test(text) ? text.replace(/^[^?#]*[\\/]/, `${REDACTED_IN_ADDRESS}/`) : text;
    return withoutSecrets(
      relative.replace(FILE_ADDRESS, `$1/${REDACTED_IN_ADDRESS}/`),
      isOwn ? this.#tokens : undefined,
    );
  }

  #withoutTokens(data: unknown): unknown {
    if (this.#tokens.size === 0) return data;
    const longestFirst = [...this.#tokens].sort((a, b) => b.length - a.length);
    const echo = new RegExp(longestFirst.map(escapeForPattern).join("|"), "g");
    return changed(data, { text: (text) => text.replace(echo, REDACTED_IN_ADDRESS), object: (object) => object });
  }
}

/** For data whose secret texts are gone already: a stored run, or a report that was read from a file. */
export const redact = <T>(data: T): T => new Redactor().redact(data);

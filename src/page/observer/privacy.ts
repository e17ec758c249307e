/** Keeps what a person typed, and what the settings redact, out of everything that leaves the page. */

import { REDACTED } from "../../core/privacy/marks.ts";
import { holdsSecret } from "../../core/privacy/secret-field.ts";
import { Secrets } from "../../core/privacy/secrets.ts";
import { pseudonymFor } from "../../core/trace/make-pseudonyms.ts";
import { matches } from "./builtin.ts";
import { flatClosest } from "./flat-tree.ts";

export const isPassword = (element: Element): boolean => element instanceof HTMLInputElement && holdsSecret(element);

/** Enough to know a text where it is repeated. */
const LONGEST_TEXT = 2_000;

/** A card number or a code is read so that its echoes can be removed. A password is not read even for that. */
export const textIn = (field: Element): string =>
  matches(field, "input[type=password],input[autocomplete*=password]")
    ? ""
    : String((field as Partial<HTMLInputElement>).value ?? field.textContent).slice(0, LONGEST_TEXT);

export const isEdited = (element: Element): boolean => element instanceof HTMLElement && element.isContentEditable;

/** How redacted text reads. Finding ids are made from its mark. Its plain words must stay in the page. */
export type TextForm = "pseudonym" | "mark" | "plain";

export class Privacy extends Secrets {
  /** Fields that a person has typed in, or that were given a secret. */
  readonly typedIn = new Set<Element>();
  /** By field, each text that it has held, at its longest. */
  readonly #texts = new Map<Element, string[]>();
  readonly #oncePrivate = new WeakSet<Element>();
  readonly #selectors: string;
  readonly #pseudonymKey: string;
  #form: TextForm = "pseudonym";

  constructor(selectors: readonly string[], pseudonymKey: string) {
    super();
    this.#selectors = selectors.join(",");
    this.#pseudonymKey = pseudonymKey;
  }

  /** What a person has typed in this document. */
  get texts(): string[] {
    return [...this.#texts.values()].flat();
  }

  /** Notes the field's content as a person's own. */
  typed(field: Element, text = textIn(field)): void {
    this.typedIn.add(field);
    this.hide(text);
    const earlier = this.#texts.get(field) ?? [];
    if (earlier.some((each) => each.startsWith(text))) return;
    this.#texts.set(field, [...earlier.filter((each) => !text.startsWith(each)), text]);
  }

  /** An element that the page removes has lost the ancestors that made it private. */
  remember(element: Element): void {
    if (this.isPrivate(element)) this.#oncePrivate.add(element);
  }

  isPrivate(element: Element): boolean {
    return isEdited(element) || this.#wasPrivate(element) || this.#isSelected(element);
  }

  isRedacted(element: Element): boolean {
    return this.#selectors !== "" && (this.#wasPrivate(element) || this.#isSelected(element));
  }

  #isSelected(element: Element): boolean {
    return this.#selectors !== "" && flatClosest(element, (each) => this.isRedactedRoot(each)) !== null;
  }

  #wasPrivate(element: Element): boolean {
    return !element.isConnected && flatClosest(element, (each) => this.#oncePrivate.has(each)) !== null;
  }

  /** One of the `redact` selectors matches the element itself. */
  isRedactedRoot(element: Element): boolean {
    return this.#selectors !== "" && matches(element, this.#selectors);
  }

  /** A text of the element, as the `redact` selectors leave it. */
  unlessRedacted(element: Element, text: string): string {
    if (this.#form === "plain" || !text.trim() || !this.isRedacted(element)) return text;
    return this.#form === "mark" ? REDACTED : pseudonymFor(text, this.#pseudonymKey);
  }

  inForm<T>(form: TextForm, read: () => T): T {
    const earlier = this.#form;
    this.#form = form;
    try {
      return read();
    } finally {
      this.#form = earlier;
    }
  }
}

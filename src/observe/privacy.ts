/** Keeps what a person typed, and what the settings redact, out of everything that leaves the page. */
import { matches } from "./builtin.ts";
import { flatChildren, flatClosest, flatParent } from "./flat-tree.ts";

export const REDACTED = "[redacted]";

/** Shorter texts are hidden only as whole words, or "e" would take a letter out of every name. */
const SUBSTRING_LENGTH = 4;
/** A single character says next to nothing, and occurs as a word all over a page. */
const SHORTEST_SECRET = 2;

const escapeForPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export const isPassword = (element: Element): boolean =>
  element instanceof HTMLInputElement &&
  (element.type === "password" || /password|cc-number|cc-csc|one-time-code/.test(element.autocomplete));

export class Privacy {
  /** Fields that a person has typed in. */
  readonly typedIn = new Set<Element>();
  readonly #selectors: string;
  readonly #secrets = new Set<string>();
  #pattern: RegExp | undefined;

  constructor(selectors: readonly string[]) {
    this.#selectors = selectors.join(",");
  }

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

  /** Notes the field's content as a person's own. A password is not read even for this. */
  typed(field: Element): void {
    this.typedIn.add(field);
    if (!isPassword(field)) this.hide(String((field as Partial<HTMLInputElement>).value ?? field.textContent));
  }

  isPrivate(element: Element): boolean {
    const isEdited = element instanceof HTMLElement && element.isContentEditable;
    return (
      isEdited || (this.#selectors !== "" && flatClosest(element, (each) => matches(each, this.#selectors)) !== null)
    );
  }

  /** Where pictures must be masked: what was typed in, what is redacted, and whatever repeats typed text. */
  masked(): Element[] {
    const masked = new Set(this.typedIn);
    const queue = this.#selectors || this.#secrets.size > 0 ? [document.documentElement as Element] : [];
    for (const element of queue) {
      const children = flatChildren(element);
      const own = children.map((child) => (child instanceof Text ? child.data : "")).join("");
      const text =
        matches(element, "input,textarea") && !isPassword(element) ? (element as HTMLInputElement).value : own;
      // Each element inside a redacted one too, since it may be drawn outside that one's box.
      const parent = flatParent(element);
      const isInside = parent !== null && masked.has(parent);
      if (isInside || (this.#selectors && matches(element, this.#selectors)) || this.clean(text) !== text)
        masked.add(element);
      for (const child of children) if (child instanceof Element) queue.push(child);
    }
    return [...masked];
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

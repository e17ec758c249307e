/** Keeps what a person typed, and what the settings redact, out of everything that leaves the page. */
import { holdsSecret } from "../../core/privacy/secret-field.ts";
import { Secrets } from "../../core/privacy/secrets.ts";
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

export class Privacy extends Secrets {
  /** Fields that a person has typed in, or that were given a secret. */
  readonly typedIn = new Set<Element>();
  /** By field, each text that it has held, at its longest. */
  readonly #texts = new Map<Element, string[]>();
  readonly #selectors: string;

  constructor(selectors: readonly string[]) {
    super();
    this.#selectors = selectors.join(",");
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

  isPrivate(element: Element): boolean {
    const isEdited = element instanceof HTMLElement && element.isContentEditable;
    return isEdited || (this.#selectors !== "" && flatClosest(element, (each) => this.isRedacted(each)) !== null);
  }

  /** One of the `redact` selectors matches the element itself. */
  isRedacted(element: Element): boolean {
    return this.#selectors !== "" && matches(element, this.#selectors);
  }
}

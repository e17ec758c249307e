/** Keeps what a person typed, and what the settings redact, out of everything that leaves the page. */
import { Secrets } from "../../core/privacy/secrets.ts";
import { matches } from "./builtin.ts";
import { flatChildren, flatClosest, flatParent } from "./flat-tree.ts";

export const isPassword = (element: Element): boolean =>
  element instanceof HTMLInputElement &&
  (element.type === "password" || /password|cc-number|cc-csc|one-time-code/.test(element.autocomplete));

export class Privacy extends Secrets {
  /** Fields that a person has typed in. */
  readonly typedIn = new Set<Element>();
  readonly #selectors: string;

  constructor(selectors: readonly string[]) {
    super();
    this.#selectors = selectors.join(",");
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
    const queue = this.#selectors || this.secrets.length > 0 ? [document.documentElement as Element] : [];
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
}

/**
 * A form's fields shadow its members: with `<input name="parentNode">`, `form.parentNode` is that input. What may be a
 * form is read through these, or by its attributes.
 */

export const builtin = <T extends Node, K extends keyof T>(node: T, name: K): T[K] =>
  node instanceof HTMLFormElement ? (Reflect.get(HTMLFormElement.prototype, name, node) as T[K]) : node[name];

export const tagOf = (element: Element): string => builtin(element, "localName");

export const matches = (element: Element, selector: string): boolean =>
  Element.prototype.matches.call(element, selector);

export const closestTo = (element: Element, selector: string): Element | null =>
  Element.prototype.closest.call(element, selector);

export const isCustom = (element: Element): boolean => tagOf(element).includes("-");

/** A form-associated custom element has labels too, and no property that lists them. */
function labelsOfCustom(element: Element): HTMLLabelElement[] {
  if (!element.matches(":enabled,:disabled")) return [];
  const root = element.getRootNode() as ParentNode;
  const pointing = element.id ? root.querySelectorAll<HTMLLabelElement>(`label[for="${CSS.escape(element.id)}"]`) : [];
  const labels = new Set([element.closest("label") ?? [], ...pointing].flat());
  return [...labels].filter(({ control }) => control === element);
}

export const labelsOf = (element: Element): HTMLLabelElement[] =>
  isCustom(element) ? labelsOfCustom(element) : [...(builtin(element as HTMLInputElement, "labels") ?? [])];

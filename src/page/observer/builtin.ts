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

/** The roles, states and relations that custom elements give themselves through `ElementInternals`. */

import { INTERNALS_ANSWER, INTERNALS_ASK, INTERNALS_SET } from "../hook/channel.ts";
import { isCustom, matches } from "./builtin.ts";

/** By the names of the properties, such as `role` and `ariaChecked`. */
type Stated = Readonly<Record<string, string>>;

interface Known {
  stated: Stated;
  byAttribute: Map<string, string>;
}

const attributeFor = (property: string): string => property.replace(/^aria/, "aria-").toLowerCase();

function answersOf(element: Element, relation?: string): Event[] {
  const answers: Event[] = [];
  const hear = (event: Event): void => {
    if (event.composedPath()[0] === element) answers.push(event);
  };
  element.addEventListener(INTERNALS_ANSWER, hear);
  element.dispatchEvent(new CustomEvent(INTERNALS_ASK, { detail: relation, composed: true }));
  element.removeEventListener(INTERNALS_ANSWER, hear);
  return answers;
}

/** A frame has one observer at a time. */
let current: Internals | undefined;

export class Internals {
  /** Null for an element that has none. */
  readonly #known = new WeakMap<Element, Known | null>();
  readonly #onSet: (event: Event) => void;
  readonly #signal: AbortSignal;

  constructor(onChange: (element: Element) => void, signal: AbortSignal) {
    this.#signal = signal;
    this.#onSet = (event) => {
      const element = event.currentTarget as Element;
      if (event.composedPath()[0] === element && this.#known.delete(element)) onChange(element);
    };
    current = this;
  }

  of(element: Element): Known | undefined {
    if (!isCustom(element)) return undefined;
    if (!this.#known.has(element)) {
      const [answer] = answersOf(element) as CustomEvent<string>[];
      const stated: Stated | undefined = answer && JSON.parse(answer.detail);
      const pairs = Object.entries(stated ?? {}).map(([name, value]) => [attributeFor(name), String(value)] as const);
      this.#known.set(element, stated ? { stated, byAttribute: new Map(pairs) } : null);
      element.addEventListener(INTERNALS_SET, this.#onSet, { signal: this.#signal });
    }
    return this.#known.get(element) ?? undefined;
  }

  /** `relation` is a property such as `ariaControlsElements`. What it gives changes with the tree, so it is not kept. */
  related(element: Element, relation: string): Element[] {
    const answers = this.of(element) ? (answersOf(element, relation) as FocusEvent[]) : [];
    return answers.map(({ relatedTarget }) => relatedTarget).filter((target) => target instanceof Element);
  }
}

/** The attributes that the element's internals stand in for. */
export const internalAttributes = (element: Element): Iterable<string> =>
  current?.of(element)?.byAttribute.keys() ?? [];

export const internalValue = (element: Element, attribute: string): string | null =>
  current?.of(element)?.byAttribute.get(attribute) ?? null;

/** An ARIA attribute as the browser takes it: the markup overrules the element's own default. */
export const ariaOf = (element: Element, attribute: string): string | null =>
  element.getAttribute(attribute) ?? internalValue(element, attribute);

/** `matches`, where the `[role]` and `[aria-*]` that an element's internals supply count as its own. */
export function matchesAria(element: Element, selector: string): boolean {
  if (matches(element, selector)) return true;
  const supplied = [...internalAttributes(element)];
  if (supplied.length === 0) return false;
  const copy = document.createElementNS(null, "internals");
  for (const attribute of supplied) copy.setAttribute(attribute, ariaOf(element, attribute) ?? "");
  return copy.matches(selector);
}

export const ariaIsTrue = (element: Element, attribute: string): boolean => ariaOf(element, attribute) === "true";

export const internallyReferenced = (element: Element, relation: string): Element[] =>
  current?.related(element, relation) ?? [];

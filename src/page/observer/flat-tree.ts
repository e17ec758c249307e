/** The tree as it is rendered: through slots and shadow roots, closed ones too. */
import { builtin, isCustom, tagOf } from "./builtin.ts";
import { internallyReferenced } from "./internals.ts";
import { inReadingOrder } from "./reading-flow.ts";

/** Our own drawing on the page. */
export const OVERLAY_TAG = "tabwitness-overlay";

/** The elements that `attachShadow` accepts, custom ones aside. */
const HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

type Opener = { dom?: { openOrClosedShadowRoot(element: HTMLElement): ShadowRoot | null } };
const opener = (globalThis as { chrome?: Opener }).chrome?.dom;

export function shadowOf(element: Element): ShadowRoot | null {
  const open = builtin(element, "shadowRoot");
  if (open) return open;
  if (!(element instanceof HTMLElement) || !(HOSTS.has(tagOf(element)) || isCustom(element))) return null;
  // Firefox has it as a property.
  return opener
    ? opener.openOrClosedShadowRoot(element)
    : ((element as { openOrClosedShadowRoot?: ShadowRoot }).openOrClosedShadowRoot ?? null);
}

export function flatChildren(element: Element, shadow = shadowOf(element)): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const children: Node[] = [];
  for (
    let child = builtin<Node, "firstChild">(shadow ?? element, "firstChild");
    child;
    child = builtin(child, "nextSibling")
  )
    children.push(child);
  return inReadingOrder(element, children);
}

/** Every element of the document that could be rendered. */
export function flatElements(): Element[] {
  const elements: Element[] = [document.documentElement];
  for (const element of elements)
    for (const child of flatChildren(element)) if (child instanceof Element) elements.push(child);
  return elements;
}

const isDisplayed = (host: Element): boolean => host.checkVisibility() || getComputedStyle(host).display === "contents";

/** The document and the shadow roots that it displays, less our own. It visits each element, so it is not for every step. */
export function allRoots(): (Document | ShadowRoot)[] {
  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      const shadow = isCustom(element) ? shadowOf(element) : builtin(element, "shadowRoot");
      if (shadow && tagOf(element) !== OVERLAY_TAG && isDisplayed(element)) roots.push(shadow);
    }
  }
  return roots;
}

export function flatParent(node: Node): Element | null {
  const parent = builtin(node, "parentNode");
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const shadow = builtin(parent, "shadowRoot") ?? (isCustom(parent) ? shadowOf(parent) : null);
  if (!shadow) return parent;
  // `assignedSlot` is null under a closed root.
  const slot = builtin(node as Element, "assignedSlot");
  return slot ?? [...shadow.querySelectorAll("slot")].find((each) => each.assignedNodes().includes(node)) ?? parent;
}

export function flatClosest(start: Element | null, test: (element: Element) => unknown): Element | null {
  for (let element = start; element; element = flatParent(element)) if (test(element)) return element;
  return null;
}

export const flatContains = (outer: Element, inner: Element | null): boolean =>
  flatClosest(inner, (element) => element === outer) !== null;

/** Null when focus is nowhere. */
export function deepActiveElement(): Element | null {
  let active = document.activeElement;
  for (let inner = active; inner; inner = shadowOf(inner)?.activeElement ?? null) active = inner;
  const isNowhere = active === document.body || active === document.documentElement;
  return isNowhere && !document.body?.isContentEditable ? null : active;
}

export function deepElementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const shadow = shadowOf(hit);
    const inner = shadow?.elementFromPoint(x, y);
    if (!inner || inner.getRootNode() !== shadow) return hit;
    hit = inner;
  }
  return null;
}

/** All that lies under the point, in no order. */
export function deepElementsAt(x: number, y: number): Element[] {
  const hits = new Set(document.elementsFromPoint(x, y));
  for (const hit of hits) for (const inner of shadowOf(hit)?.elementsFromPoint(x, y) ?? []) hits.add(inner);
  return [...hits];
}

/** An event's real target, which a closed root hides from listeners outside it. */
export function deepTarget(event: Event): Element | undefined {
  const [target] = event.composedPath();
  return target instanceof Element ? target : undefined;
}

export const REFLECTED: Readonly<Record<string, string>> = {
  "aria-labelledby": "ariaLabelledByElements",
  "aria-describedby": "ariaDescribedByElements",
  "aria-errormessage": "ariaErrorMessageElements",
  "aria-controls": "ariaControlsElements",
  "aria-activedescendant": "ariaActiveDescendantElement",
};

export const tokens = (text: string | null): string[] => text?.split(/\s+/).filter(Boolean) ?? [];

/** A shadow root may pass references to its host on to an element inside it. */
function referenceTargetOf(element: Element): Element {
  const shadow = shadowOf(element);
  const id: unknown = shadow && Reflect.get(shadow, "referenceTarget");
  const target = typeof id === "string" ? shadow?.getElementById(id) : null;
  return target ? referenceTargetOf(target) : element;
}

/** The elements that an attribute names. Setting the reflected property leaves the attribute empty. */
export function referenced(element: Element, attribute: string): Element[] {
  const value = element.getAttribute(attribute);
  const relation = REFLECTED[attribute];
  if (value === null) return relation ? internallyReferenced(element, relation) : [];
  if (value === "") return [Reflect.get(element, relation ?? "") ?? []].flat();
  const root = element.getRootNode() as Document | ShadowRoot;
  const ids = attribute === "aria-activedescendant" ? [value] : tokens(value);
  return element.isConnected ? ids.flatMap((id) => root.getElementById(id) ?? []).map(referenceTargetOf) : [];
}

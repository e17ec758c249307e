/** An element's labels. `element.labels` searches the whole document each time, and custom elements do not have it. */
import { isCustom, matches } from "./builtin.ts";

const LABELABLE = "button,input,meter,output,progress,select,textarea";

/** By root and `for`. It lasts for one look at the page, during which the page cannot run. */
const pointing = new Map<Node, Map<string, HTMLLabelElement[]>>();

function labelsFor(id: string, root: ParentNode): HTMLLabelElement[] {
  if (pointing.size === 0) queueMicrotask(() => pointing.clear());
  const known =
    pointing.get(root) ?? Map.groupBy(root.querySelectorAll<HTMLLabelElement>("label[for]"), ({ htmlFor }) => htmlFor);
  pointing.set(root, known);
  return known.get(id) ?? [];
}

/** In document order. */
export function labelsOf(element: Element): HTMLLabelElement[] {
  // Only a form-associated custom element is enabled or disabled.
  if (!matches(element, isCustom(element) ? ":enabled,:disabled" : LABELABLE)) return [];
  const root = element.getRootNode() as ParentNode;
  // A shadow root is small, and its host's labels may be passed on to a field in it.
  if (root instanceof ShadowRoot && "labels" in element) return [...((element as HTMLInputElement).labels ?? [])];
  const labels = new Set([element.closest("label") ?? [], element.id ? labelsFor(element.id, root) : []].flat());
  return [...labels]
    .filter(({ control }) => control === element)
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}

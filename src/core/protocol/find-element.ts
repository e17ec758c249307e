/**
 * Follows a ` >>> ` selector into shadow roots and frames, and stops at a host that cannot be entered from here.
 * The panel also sends this function to the page as text, so it refers to nothing outside itself.
 */
export function findElement(selector: string): Element | undefined {
  let root: ParentNode | null | undefined = document;
  let element: Element | undefined;
  for (const part of selector.split(" >>> ")) {
    if (!root) break;
    element = root.querySelector(part) ?? undefined;
    if (!element) break;
    root =
      element.shadowRoot ??
      (element as HTMLIFrameElement).contentDocument ??
      (element instanceof HTMLElement ? globalThis.chrome?.dom?.openOrClosedShadowRoot(element) : null);
  }
  return element;
}

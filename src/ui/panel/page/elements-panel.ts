import { findElement } from "../../../core/protocol/find-element.ts";
import { evaluate } from "./evaluate.ts";

/** An expression for the element at a finding's selector. */
const elementAt = (selector: string): string => `(${findElement})(${JSON.stringify(selector)})`;

/** Tells whether the element is in the page. */
export async function revealInElements(selector: string): Promise<boolean> {
  return (await evaluate(`((found) => (found && inspect(found), Boolean(found)))(${elementAt(selector)})`)) === true;
}

function selectorInPage(selected: Node | undefined): string | null {
  let element = selected instanceof Element ? selected : selected?.parentElement;
  if (element?.getRootNode() !== document) return null;
  const parts: string[] = [];
  while (element && !element.id && element.parentElement) {
    const { localName } = element;
    const twins = [...element.parentElement.children].filter((child) => child.localName === localName);
    parts.unshift(`${CSS.escape(localName)}${twins.length > 1 ? `:nth-of-type(${twins.indexOf(element) + 1})` : ""}`);
    element = element.parentElement;
  }
  return [element?.id ? `#${CSS.escape(element.getAttribute("id") ?? "")}` : "html", ...parts].join(" > ");
}

/** A selector for the element that is selected in the Elements panel. */
export async function selectedInElements(): Promise<string> {
  const selector = await evaluate(`(${selectorInPage})($0)`);
  if (typeof selector === "string") return selector;
  throw new Error("Select an element in the Elements panel first. It must be outside frames and shadow roots.");
}

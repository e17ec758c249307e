import { matches } from "./builtin.ts";
import { takesTyping } from "./fields.ts";
import { flatChildren, flatElements } from "./flat-tree.ts";
import type { Privacy } from "./privacy.ts";

const SPOKEN_ATTRIBUTES = /^(alt|title|placeholder|value|label|aria-(label|description|placeholder|value\w+))$/;

/** What a real screen reader may read, and no output may hold. It reads no password that is shown as dots. */
export function privateTextsOf(privacy: Privacy): string[] {
  return flatElements().flatMap((element) => {
    if (matches(element, "input[type=password],script,style")) return [];
    const value = takesTyping(element) && "value" in element ? [String(element.value)] : [];
    if (!privacy.isPrivate(element)) return value;
    const texts = flatChildren(element).flatMap((child) => (child instanceof Text ? child.data : []));
    const attributes = element.getAttributeNames().filter((name) => SPOKEN_ATTRIBUTES.test(name));
    // A word may be split over several elements.
    const whole = privacy.isRedactedRoot(element) || takesTyping(element) ? [element.textContent ?? ""] : [];
    return [...value, ...whole, ...texts, ...attributes.map((name) => element.getAttribute(name) ?? "")];
  });
}

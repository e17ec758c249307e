/** What is drawn in place of a focused element that is not painted itself. */
import { closestTo, matches } from "./builtin.ts";
import { gapBetween, isPainted, rectOf } from "./geometry.ts";
import { matchesAria } from "./internals.ts";
import { labelsOf } from "./labels.ts";
import { type Entry, findWithin } from "./mirror.ts";
import { wrapperEntriesOf } from "./wrappers.ts";

/** A hidden input is drawn by a wrapper that is no further from it than this. */
const STAND_IN_GAP_PX = 12;

export const TEXT_FIELDS =
  "textarea,[contenteditable]:not([contenteditable=false]),input:not([type]),input:is([type=text],[type=search],[type=email],[type=url],[type=tel],[type=password],[type=number])";

/** An image map's areas and a canvas's fallback content have no box of their own. */
function pictureOf(element: Element): Element | undefined {
  const map = closestTo(element, "map");
  if (!map) return closestTo(element, "canvas") ?? undefined;
  const images = (map.getRootNode() as ParentNode).querySelectorAll("img");
  return [...images].find(({ useMap }) => useMap === `#${map.getAttribute("name") || map.id}`);
}

/** A select that shows its value moves its input far away, to be rid of the caret. */
const draws = (wrapper: Element, field: Element): boolean =>
  matchesAria(field, "[role=combobox]") ||
  /^(text|pointer)$/.test(getComputedStyle(wrapper).cursor) ||
  gapBetween(rectOf(field), rectOf(wrapper)) <= STAND_IN_GAP_PX;

/** The label of a styled checkbox, switch or file input, or the editor or select round a hidden field. */
function drawingOfField(entry: Entry): Element | undefined {
  const { element } = entry;
  const label = labelsOf(element).find(isPainted);
  if (label && !matches(element, TEXT_FIELDS)) return label;
  if (!matchesAria(element, "input,select,textarea,[role=textbox],[role=combobox]")) return undefined;
  const holdsMore = (wrapper: Entry): boolean =>
    findWithin(wrapper, (each) => each !== entry && matches(each.element, "label,button,a[href],input")) !== undefined;
  for (const wrapper of wrapperEntriesOf(entry)) {
    if (isPainted(wrapper.element)) {
      return draws(wrapper.element, element) ? wrapper.element : undefined;
    }
    // It is hidden with the rest of a panel, and not by design.
    if (holdsMore(wrapper) && getComputedStyle(wrapper.element).display !== "contents") return undefined;
  }
  return undefined;
}

/** An empty link that is stretched over its card by a pseudo-element. */
function stretchedOver(element: Element): Element | undefined {
  const isStretched = ["::before", "::after"].some((pseudo) => {
    const { content, position } = getComputedStyle(element, pseudo);
    return content !== "none" && position === "absolute";
  });
  if (!isStretched || !(element instanceof HTMLElement) || !element.checkVisibility({ opacityProperty: true })) {
    return undefined;
  }
  return getComputedStyle(element).position === "static" ? (element.offsetParent ?? undefined) : undefined;
}

/** A wrapper that draws the ring for it, by `:focus-within`. */
const outlinedWrapperOf = (entry: Entry): Element | undefined =>
  wrapperEntriesOf(entry).find(({ element }) => getComputedStyle(element).outlineStyle !== "none")?.element;

export function standInOf(entry: Entry): Element | undefined {
  const { element } = entry;
  const standIn = pictureOf(element) ?? drawingOfField(entry) ?? stretchedOver(element) ?? outlinedWrapperOf(entry);
  return standIn && isPainted(standIn) ? standIn : undefined;
}

import { markPseudonyms } from "../../core/privacy/pseudonyms.ts";
import type { Choices } from "../../core/protocol/observer.ts";
import { matches } from "./builtin.ts";
import { tidy, unlessPrivate } from "./name.ts";
import type { Privacy } from "./privacy.ts";

function spokenIn(node: Node): string {
  if (node instanceof Text) return node.data;
  return node instanceof Element && node.ariaHidden !== "true" ? [...node.childNodes].map(spokenIn).join("") : "";
}

const redactedPartOf = (option: HTMLOptionElement, privacy: Privacy): Element | undefined =>
  [option, ...option.querySelectorAll("*")].find((part) => privacy.isRedacted(part));

/** A list shows its chosen option in its own box, which the `redact` selectors may not match. */
export const redactedChoiceOf = (list: Element, privacy: Privacy): Element | undefined =>
  list instanceof HTMLSelectElement
    ? [...list.selectedOptions].map((option) => redactedPartOf(option, privacy)).find(Boolean)
    : undefined;

/** An option of a customizable select may hold an icon, which is no part of its name. */
function labelOf(option: HTMLOptionElement, privacy: Privacy): string {
  const label = option.getAttribute("label") || tidy(spokenIn(option));
  return privacy.clean(markPseudonyms(unlessPrivate(redactedPartOf(option, privacy) ?? option, label)));
}

/** A native list's options have no boxes, and so no nodes. Keys pass over those that are disabled or hidden. */
export function choicesOf(element: Element | undefined, { privacy }: { privacy: Privacy }): Choices | undefined {
  if (!(element instanceof HTMLSelectElement)) return undefined;
  const options = [...element.options].filter((option) => !matches(option, ":disabled,[hidden]"));
  return {
    labels: options.map((option) => labelOf(option, privacy)),
    selected: options.findIndex(({ selected }) => selected),
    several: element.multiple ? options.flatMap(({ selected }, at) => (selected ? at : [])) : undefined,
  };
}

export const selectedIn = (list: Element | undefined, privacy: Privacy): string[] | undefined =>
  list instanceof HTMLSelectElement ? [...list.selectedOptions].map((option) => labelOf(option, privacy)) : undefined;

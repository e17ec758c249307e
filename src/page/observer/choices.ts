import type { Choices } from "../../core/protocol/observer.ts";
import { matches } from "./builtin.ts";
import { unlessPrivate } from "./name.ts";
import type { Observer } from "./observer.ts";

/** A native list's options have no boxes, and so no nodes. Keys pass over those that are disabled or hidden. */
export function choicesOf(element: Element | undefined, { privacy }: Observer): Choices | undefined {
  if (!(element instanceof HTMLSelectElement)) return undefined;
  const options = [...element.options].filter((option) => !matches(option, ":disabled,[hidden]"));
  return {
    labels: options.map((option) => privacy.clean(unlessPrivate(option, option.label))),
    selected: options.findIndex(({ selected }) => selected),
  };
}

/** Sets focus by script. */

import { builtin, matches } from "./builtin.ts";
import { isFocusable } from "./role.ts";

/** An element that takes no focus, such as a heading under a screen reader's cursor, takes it until it moves on. */
export function giveFocus(element: HTMLElement, focusVisible: boolean): void {
  if (!isFocusable(element)) {
    element.tabIndex = -1;
    element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  }
  builtin(element, "focus").call(element, { preventScroll: true, focusVisible } as FocusOptions);
}

/** The box keeps its look for as long as it has focus, whatever the page's rules for `:focus` say. */
export function restFocusOn(box: HTMLElement): void {
  const { outline, boxShadow, borderColor, backgroundColor } = getComputedStyle(box);
  const look = { outline, boxShadow, borderColor, backgroundColor };
  const pin = builtin(box, "animate").call(box, [look, look], { duration: Infinity });
  box.addEventListener("blur", () => pin.cancel(), { once: true });
  giveFocus(box, false);
  if (!matches(box, ":focus")) pin.cancel();
}

/** Recent parts of the web platform that give elements roles or Tab stops with no ARIA and no markup of their own. */
import { flatClosest, flatParent, tokens } from "./flat-tree.ts";

/** The role that each `focusgroup` behaviour gives its items. https://open-ui.org/components/scoped-focusgroup.explainer/ */
const ITEM_ROLES = new Map([
  ["toolbar", undefined],
  ["tablist", "tab"],
  ["radiogroup", "radio"],
  ["listbox", "option"],
  ["menu", "menuitem"],
  ["menubar", "menuitem"],
]);

const HAS_FOCUS_GROUPS = "focusGroup" in HTMLElement.prototype;

/** The behaviour of the `focusgroup` that the element itself declares. It is also the element's default role. */
export const focusGroupOf = (element: Element | null): string | undefined =>
  HAS_FOCUS_GROUPS
    ? tokens(element?.getAttribute("focusgroup") ?? null).find((token) => ITEM_ROLES.has(token))
    : undefined;

/** The default role of a button, or of a focusable element with no role, in a `focusgroup` that states no other role. */
export function focusGroupItemRole(element: Element): string | undefined {
  const owner = HAS_FOCUS_GROUPS ? flatClosest(flatParent(element), (each) => each.hasAttribute("focusgroup")) : null;
  const behaviour = focusGroupOf(owner);
  return behaviour && (owner?.getAttribute("role") ?? behaviour) === behaviour ? ITEM_ROLES.get(behaviour) : undefined;
}

const SCROLL_BUTTONS = "left right up down inline-start inline-end block-start block-end".split(" ");

/** A CSS carousel. Its markers and buttons are pseudo-elements, and while one has focus the scroller is reported. */
export function hasScrollControls(element: Element): boolean {
  const style = getComputedStyle(element);
  if (!/auto|scroll|hidden/.test(style.overflowX) || !style.getPropertyValue("scroll-marker-group")) return false;
  if (style.getPropertyValue("scroll-marker-group") !== "none") return true;
  const scrolls = element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight;
  const hasButton = (side: string): boolean =>
    !/^(none|normal|)$/.test(getComputedStyle(element, `::scroll-button(${side})`).content);
  return scrolls && SCROLL_BUTTONS.some(hasButton);
}

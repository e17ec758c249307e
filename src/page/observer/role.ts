/** Roles, by WAI-ARIA 1.2 and HTML-AAM. */

import { KNOWN_ROLES } from "../../core/trace/roles.ts";
import { matches, tagOf } from "./builtin.ts";
import { deepActiveElement, flatClosest, flatContains, flatParent, tokens } from "./flat-tree.ts";
import { ariaIsTrue, ariaOf, internalValue, matchesAria } from "./internals.ts";
import { focusGroupItemRole, focusGroupOf } from "./platform.ts";

const SYNONYMS = new Map([
  ["presentation", "none"],
  ["image", "img"],
  ["graphics-symbol", "img"],
  ["doc-backlink", "link"],
  ["doc-biblioref", "link"],
  ["doc-glossref", "link"],
  ["doc-noteref", "link"],
]);

const pairs = (list: string): Map<string, string> =>
  new Map(tokens(list).map((pair) => pair.split(":") as [string, string]));

const BY_TAG = pairs(`article:article aside:complementary blockquote:blockquote button:button caption:caption
  details:group dialog:dialog dd:definition dt:term fieldset:group figure:figure form:form h1:heading h2:heading
  h3:heading h4:heading h5:heading h6:heading hr:separator li:listitem main:main math:math menu:list meter:meter
  nav:navigation ol:list optgroup:group option:option output:status p:paragraph progress:progressbar search:search
  table:table tbody:rowgroup textarea:textbox tfoot:rowgroup thead:rowgroup tr:row ul:list`);

const BY_INPUT_TYPE = pairs(`button:button checkbox:checkbox color:button file:button image:button number:spinbutton
  radio:radio range:slider reset:button search:searchbox submit:button`);

const SECTIONING = "article,aside,main,nav,section,[role=article],[role=main],[role=region],[role=dialog],dialog";

export const NATIVE_STOPS =
  "a[href],area[href],button,input:not([type=hidden]),select,textarea,iframe,audio[controls],video[controls],details>summary:first-of-type";

/** Its text goes to a script, which draws it elsewhere. https://w3c.github.io/edit-context/ */
export const hasEditContext = (element: Element | null): boolean =>
  element instanceof HTMLElement && Reflect.get(element, "editContext") instanceof EventTarget;

export const isEditingHost = (element: Element): boolean =>
  (element instanceof HTMLElement && element.hasAttribute("contenteditable") && element.isContentEditable) ||
  hasEditContext(element);

export const isNativeControl = (element: Element): boolean => matches(element, NATIVE_STOPS) || isEditingHost(element);

const explicitTabIndex = (element: Element): number => Number.parseInt(element.getAttribute("tabindex") ?? "", 10);

export const isFocusable = (element: Element): boolean =>
  (isNativeControl(element) || !Number.isNaN(explicitTabIndex(element))) && !matches(element, ":disabled");

export const positiveTabIndex = (element: Element): number | undefined =>
  explicitTabIndex(element) > 0 ? explicitTabIndex(element) : undefined;

export const isTabbable = (element: Element): boolean => isFocusable(element) && !(explicitTabIndex(element) < 0);

const hasLabel = (element: Element): boolean =>
  ["aria-label", "aria-labelledby"].some((name) => element.getAttribute(name)?.trim());

const hasName = (element: Element): boolean => hasLabel(element) || Boolean(element.getAttribute("title")?.trim());

/** Those of ARIA's global attributes that browsers let overrule a presentational role, even when empty. */
const GLOBAL_ARIA = "[aria-label],[aria-labelledby],[aria-describedby],[aria-description],[aria-controls],[aria-live]";

function cellRole(cell: Element): string {
  const table = flatClosest(cell, ({ localName }) => localName === "table");
  const tableRole = table ? roleOf(table) : "table";
  if (tableRole === "none") return "none";
  if (cell.localName === "td") return tableRole.endsWith("grid") ? "gridcell" : "cell";
  const scope = cell.getAttribute("scope");
  const headsRow = scope ? scope.startsWith("row") : cell.nextElementSibling?.localName === "td";
  return headsRow && !cell.closest("thead") ? "rowheader" : "columnheader";
}

const isNamedDrawing = (svg: Element): boolean =>
  Boolean(svg.getAttribute("aria-label")?.trim() || svg.querySelector(":scope > title")?.textContent?.trim()) &&
  !svg.querySelector("a,[role],[tabindex],text,foreignObject");

type Matcher = (element: Element, selector: string) => boolean;

function implicitRole(element: Element, is: Matcher): string {
  const tag = tagOf(element);
  if (element instanceof HTMLInputElement) {
    const role = BY_INPUT_TYPE.get(element.type) ?? "textbox";
    return element.list && ["textbox", "searchbox"].includes(role) ? "combobox" : role;
  }
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (tag === "a" || tag === "area") return element.hasAttribute("href") ? "link" : "generic";
  if (tag === "img") return element.getAttribute("alt") === "" && !hasLabel(element) ? "none" : "img";
  if (tag === "summary") return matches(element, NATIVE_STOPS) ? "button" : "generic";
  // Chromium makes an image of any drawing. One with no name says nothing, and is far more often an ornament.
  if (tag === "svg") return isNamedDrawing(element) ? "img" : "generic";
  if (tag === "section") return hasName(element) ? "region" : "generic";
  if (tag === "aside" && !hasName(element) && element.parentElement?.closest("article,aside,nav,section"))
    return "generic";
  if (tag === "td" || tag === "th") return cellRole(element);
  if (tag === "header" || tag === "footer") {
    if (flatClosest(flatParent(element), (above) => is(above, SECTIONING))) return "generic";
    return tag === "header" ? "banner" : "contentinfo";
  }
  const role = BY_TAG.get(tag) ?? (isEditingHost(element) ? "textbox" : "generic");
  const isItem = role === "button" || (role === "generic" && explicitTabIndex(element) >= 0);
  return (role === "generic" && focusGroupOf(element)) || (isItem && focusGroupItemRole(element)) || role;
}

const knownRoleIn = (list: string | null): string | undefined =>
  tokens(list?.toLowerCase() ?? null)
    .map((token) => SYNONYMS.get(token) ?? token)
    .find((token) => KNOWN_ROLES.has(token));

/** Its role without `ElementInternals`, which Watch cannot always read. Finding ids are made from this one. */
export const markupRoleOf = (element: Element): string =>
  roleGiven(element, knownRoleIn(element.getAttribute("role")), matches);

export const roleOf = (element: Element): string =>
  roleGiven(
    element,
    knownRoleIn(element.getAttribute("role")) ?? knownRoleIn(internalValue(element, "role")),
    matchesAria,
  );

function roleGiven(element: Element, stated: string | undefined, is: Matcher): string {
  // Browsers ignore a presentational role on what can be focused or has a global ARIA attribute.
  if (!stated || (stated === "none" && (isFocusable(element) || is(element, GLOBAL_ARIA))))
    return implicitRole(element, is);
  return stated;
}

export const isAriaHidden = (element: Element): boolean => ariaIsTrue(element, "aria-hidden");

const isStyledInert = (element: Element | null): boolean =>
  element !== null && getComputedStyle(element).getPropertyValue("interactivity") === "inert";

/**
 * It makes its subtree inert, by the attribute or by CSS `interactivity`. A modal dialog escapes an inert ancestor, and
 * while it is open the browser makes all else inert anyway.
 */
export const isInertRoot = (element: Element): boolean =>
  (element.hasAttribute("inert") || (isStyledInert(element) && !isStyledInert(flatParent(element)))) &&
  !holdsModal(element);

function holdsModal(element: Element): boolean {
  // A modal dialog in a shadow root is found by the focus that it holds.
  const focused = flatClosest(deepActiveElement(), (each) => matches(each, "dialog:modal"));
  return (
    element.querySelector("dialog:modal") !== null || (focused !== null && flatContains(element, flatParent(focused)))
  );
}

/** It takes itself and all inside it out of the accessibility tree. */
export const silences = (element: Element): boolean => isAriaHidden(element) || isInertRoot(element);

/** "assertive", "polite" or "off" where the element itself says; otherwise its ancestors decide. */
export function livenessOf(element: Element): string | undefined {
  const stated = ariaOf(element, "aria-live")?.trim().toLowerCase();
  if (stated) return stated;
  if (ariaOf(element, "role") === null && element.localName !== "output") return undefined;
  return { alert: "assertive", status: "polite", log: "polite" }[roleOf(element)];
}

/**
 * Accessible names, by accname 1.2 and HTML-AAM. The libraries that do this cannot enter closed shadow roots, and read
 * every descendant of a long element; this stops at `NAME_LENGTH`.
 */

import { REDACTED } from "../../core/privacy/marks.ts";
import { NAMED_BY_CONTENT, TEXT_ROLES } from "../../core/trace/roles.ts";
import { matches } from "./builtin.ts";
import { flatChildren, flatClosest, referenced, tokens } from "./flat-tree.ts";
import { ariaIsTrue, ariaOf } from "./internals.ts";
import { labelsOf } from "./labels.ts";
import { isMadeOfLigatures } from "./ligature.ts";
import { isEdited, type Privacy } from "./privacy.ts";
import { isAriaHidden, roleOf } from "./role.ts";

/** Longer names and texts are cut here. */
export const NAME_LENGTH = 200;

/** Elements that one name may read. */
const VISIT_LIMIT = 400;

/** Chromium takes no text from inside these for the name of what holds them, though accname would. */
const WITHHOLDING_ROLES = new Set(
  tokens(`alert alertdialog application article banner complementary dialog figure grid group img listbox log main menu
  menubar meter navigation note progressbar radiogroup search status tablist tabpanel toolbar tree treegrid`),
);

const CAPTIONS: Readonly<Record<string, string>> = {
  fieldset: "legend",
  figure: "figcaption",
  table: "caption",
  svg: "title",
};

const UNSPOKEN = new Set(["script", "style", "noscript", "template", "desc"]);

export const tidy = (text: string): string =>
  text
    .trimStart()
    .slice(0, NAME_LENGTH * 4)
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, NAME_LENGTH);

/** A frame has one observer at a time, and every text that it reads passes through here. */
let privacy: Privacy | undefined;

export function readWith(current: Privacy): void {
  privacy = current;
}

/** A private element lends its text neither to the names round it nor to those that refer to it. */
export const unlessPrivate = (element: Element, text: string): string =>
  text.trim() && isEdited(element) ? REDACTED : (privacy?.unlessRedacted(element, text) ?? text);

/** Reads redacted text as it is. What `judge` returns must hold none of it. */
export const byPlainText = <T>(judge: () => T): T => (privacy ? privacy.inForm("plain", judge) : judge());

interface Reading {
  subject: Element;
  visited: Set<Element>;
  /** Inside a referenced element, where references are not followed again. */
  referenced?: boolean;
  /** The referenced element is itself hidden, so all of it counts. */
  hiddenToo?: boolean;
  /** What is on screen: no labels, and `aria-hidden` text too. */
  literal?: boolean;
  /** Leave out the sources that Chromium does not use. */
  asChromium?: boolean;
}

/** The parts of a computed `content`. A function, such as `url("…")`, says nothing. */
const CONTENT_TOKENS = /[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^")])*\)|"((?:[^"\\]|\\.)*)"|[a-z-]+-quote|\//g;
const QUOTES: Readonly<Record<string, string>> = { "open-quote": "“", "close-quote": "”" };

function generated(element: Element, pseudo: string): string {
  const { content, display, visibility } = getComputedStyle(element, pseudo);
  if (content === "none" || display === "none" || visibility !== "visible") return "";
  let text = "";
  for (const [token, string] of content.matchAll(CONTENT_TOKENS)) {
    // What follows a slash is the alternative to all before it.
    text = token === "/" ? "" : text + (string ?? QUOTES[token] ?? "");
  }
  // Icon fonts draw from the private use area, which says nothing.
  text = text.replace(/\\(a |.)/g, (_, escaped) => (escaped === "a " ? " " : escaped)).replace(/\p{Co}/gu, "");
  return text && display !== "inline" ? ` ${text} ` : text;
}

/** A parent item is not named after the submenu or subtree that it holds. */
function isBranch(element: Element): boolean {
  const role = ariaOf(element, "role");
  if (role !== "group") return role === "menu";
  return flatClosest(element, (each) => ariaOf(each, "role") === "treeitem") !== null;
}

/** An invisible element has no text of its own, but what it holds may be visible again. */
function content(element: Element, reading: Reading, isVisible = true): string {
  // What styles draw in a checkbox is no part of its name.
  const isDrawnRead = isVisible && !reading.literal && element.localName !== "input";
  const drawn = (pseudo: string): string => (isDrawnRead ? generated(element, pseudo) : "");
  let text = drawn("::before");
  reading.visited.add(element);
  for (const child of flatChildren(element)) {
    if (text.trimStart().length > NAME_LENGTH * 4 || reading.visited.size > VISIT_LIMIT) break;
    if (child instanceof Text && isVisible) text += child.data;
    if (!(child instanceof Element) || UNSPOKEN.has(child.localName) || reading.visited.has(child)) continue;
    const { display, visibility } = getComputedStyle(child);
    const isHidden = display === "none" || (display !== "contents" && !child.checkVisibility());
    const isSilenced = !reading.literal && isAriaHidden(child);
    if ((isHidden || isSilenced) && !reading.hiddenToo) continue;
    if (!reading.referenced && !reading.literal && isBranch(child)) continue;
    const part =
      visibility === "visible" || reading.hiddenToo ? alternative(child, reading) : content(child, reading, false);
    text += display === "inline" || display === "contents" ? part : ` ${part} `;
    if (child.localName === "br" || (child.localName === "wbr" && !reading.literal)) text += " ";
  }
  return unlessPrivate(element, text + drawn("::after"));
}

function fromReferences(element: Element, attribute: string, subject: Element): string {
  return referenced(element, attribute)
    .map((target) => {
      const hiddenToo = !target.checkVisibility({ visibilityProperty: true }) || isAriaHidden(target);
      return alternative(target, { subject, visited: new Set(), referenced: true, hiddenToo });
    })
    .join(" ");
}

const isHiddenLabel = (element: Element): boolean =>
  element instanceof HTMLLabelElement &&
  (isAriaHidden(element) || !element.checkVisibility({ visibilityProperty: true }));

const withholdsText = (element: Element): boolean =>
  (element.firstChild !== null && WITHHOLDING_ROLES.has(roleOf(element))) || element.hasAttribute("inert");

/** Chromium takes no tooltip from an element with no role, such as an icon, for the name of what holds it. */
const withholdsTitle = (element: Element): boolean => element.hasAttribute("title") && roleOf(element) === "generic";

function placeholderOf(element: Element, { asChromium }: Reading): string {
  const isField = TEXT_ROLES.has(roleOf(element));
  if (asChromium && !isField) return "";
  const own = !asChromium || matches(element, "input,textarea") ? element.getAttribute("placeholder") : null;
  return own ?? ariaOf(element, "aria-placeholder") ?? "";
}

function fromHostLanguage(element: Element, reading: Reading): string {
  const labels = element === reading.subject ? labelsOf(element) : [];
  const labelled = labels
    .filter((label) => !reading.asChromium || !isHiddenLabel(label))
    .map((label) => alternative(label, { ...reading, referenced: true, hiddenToo: !label.checkVisibility() }))
    .join(" ");
  if (labelled.trim()) return labelled;
  if (element instanceof HTMLInputElement) {
    const { type } = element;
    if (type === "image") return element.alt || (element.getAttribute("value") ?? "");
    const fallback = { submit: "Submit", reset: "Reset", button: "" }[type];
    return fallback === undefined ? "" : (element.getAttribute("value") ?? fallback);
  }
  if (matches(element, "img,area")) return roleOf(element) === "none" ? "" : (element.getAttribute("alt") ?? "");
  if (matches(element, "option,optgroup")) return element.getAttribute("label") ?? "";
  const captionTag = CAPTIONS[element.localName];
  const caption = typeof captionTag === "string" ? element.querySelector(`:scope > ${captionTag}`) : null;
  return caption ? (captionTag === "title" ? (caption.textContent ?? "") : content(caption, reading)) : "";
}

function alternative(element: Element, reading: Reading): string {
  const isSubject = element === reading.subject;
  reading.visited.add(element);
  // A field inside a label would lend it its value, which may be something that a person typed.
  if (!isSubject && matches(element, "textarea,select,input:not([type=button],[type=submit],[type=image])")) return "";
  if (reading.literal) return content(element, reading);
  const isWithheld = !isSubject && reading.asChromium && !reading.referenced && withholdsText(element);
  const readsContent = (): boolean =>
    isSubject ? reading.referenced || NAMED_BY_CONTENT.has(roleOf(element)) : !isWithheld;
  const sources = [
    () => (reading.referenced ? "" : fromReferences(element, "aria-labelledby", reading.subject)),
    () => ariaOf(element, "aria-label") ?? "",
    () => fromHostLanguage(element, reading),
    () => (readsContent() ? content(element, reading) : ""),
    () =>
      !isSubject && reading.asChromium && !reading.referenced && withholdsTitle(element)
        ? ""
        : (element.getAttribute("title") ?? ""),
    () => (isSubject ? placeholderOf(element, reading) : ""),
  ];
  let space = "";
  for (const [rank, source] of sources.entries()) {
    const text = isSubject ? source() : unlessPrivate(element, source());
    if (text.trim()) return rank === 3 ? text : ` ${text} `;
    space ||= text;
  }
  return space;
}

export const nameOf = (element: Element): string =>
  tidy(alternative(element, { subject: element, visited: new Set() }));

/** With the marks of no width that follow it, such as a variation selector. */
const PRIVATE_GLYPH = /\p{Co}\p{Default_Ignorable_Code_Point}*/gu;

export interface Names {
  /** By accname. Finding ids are made from it. */
  computed: string;
  /** Without an icon font's private-use glyphs, which say nothing. Empty where Chromium would give no name. */
  spoken: string;
  /** The name has no word but an icon font's ligatures. */
  isIcon: boolean;
}

export function namesOf(element: Element): Names {
  const visited = new Set<Element>();
  const computed = tidy(alternative(element, { subject: element, visited }));
  const mayDiffer =
    matches(element, "[placeholder],[aria-placeholder]") ||
    [...visited].some(
      (each) => each !== element && (withholdsText(each) || withholdsTitle(each) || isHiddenLabel(each)),
    );
  const isLost = mayDiffer && !alternative(element, { subject: element, visited: new Set(), asChromium: true }).trim();
  const spoken = isLost ? "" : tidy(computed.replace(PRIVATE_GLYPH, ""));
  return { computed, spoken, isIcon: isMadeOfLigatures(spoken, visited) };
}

export function descriptionOf(element: Element): string {
  const error = ariaIsTrue(element, "aria-invalid") ? fromReferences(element, "aria-errormessage", element) : "";
  const described = fromReferences(element, "aria-describedby", element) || ariaOf(element, "aria-description");
  return tidy(`${error} ${described ?? ""}`);
}

/** What a screen reader would read of its content. */
export const spokenText = (element: Element): string =>
  tidy(content(element, { subject: element, visited: new Set(), referenced: true }));

/** The text that it renders. */
export const writtenText = (element: Element): string =>
  tidy(content(element, { subject: element, visited: new Set(), literal: true }));

/** What can be seen of the focused element. */
import { hash } from "../trace/hash.ts";
import type { FocusFacts } from "../trace/observation.ts";
import {
  alphaOf,
  coverOf,
  gapBetween,
  hasSize,
  isPainted,
  isVisible,
  overlap,
  rectOf,
  viewportRect,
} from "./geometry.ts";
import { above, type Entry, findWithin, within } from "./mirror.ts";
import type { Model } from "./model.ts";
import { descriptionOf, nameOf } from "./name.ts";

/** A hidden input is drawn by one of this many wrappers round it, no further away than this. */
const STAND_IN_HEIGHT = 3;
const STAND_IN_GAP_PX = 12;

const LOOK_ELEMENTS = 12;
const LOOK_PROPERTIES = [
  "color",
  "backgroundColor",
  "backgroundImage",
  "borderColor",
  "boxShadow",
  "opacity",
  "filter",
  "textDecorationLine",
  "fill",
  "fontWeight",
  "transform",
  "left",
] as const;

const KEY_COMBINATION = /\b(ctrl|control|strg|alt|cmd|command|option)\s*[-+]\s*\w|[⌘⌃⌥]\s*\+?\s*\w|\bF\d\d?\b/i;

const TEXT_FIELDS =
  "textarea,[contenteditable],input:not([type]),input:is([type=text],[type=search],[type=email],[type=url],[type=tel],[type=password],[type=number])";
const SELF_DRAWN =
  "iframe,audio,video,input:is([type=date],[type=time],[type=datetime-local],[type=month],[type=week])";

/** What is drawn in place of a hidden native input or of an editor's hidden text area. */
function standInOf(entry: Entry): Element | undefined {
  const { element } = entry;
  if (!element.matches("input,select,textarea,[role=textbox]")) return undefined;
  const label = [...((element as Partial<HTMLInputElement>).labels ?? [])].find(isPainted);
  if (label && !element.matches(TEXT_FIELDS)) return label;
  const rect = rectOf(element);
  let wrapper = entry.parent;
  for (let height = 0; wrapper && height < STAND_IN_HEIGHT; height++, wrapper = wrapper.parent) {
    if (wrapper.element.matches("html,body,form,main")) break;
    if (isPainted(wrapper.element) && gapBetween(rect, rectOf(wrapper.element)) <= STAND_IN_GAP_PX)
      return wrapper.element;
  }
  return undefined;
}

function isOutlined(element: Element): boolean {
  const { outlineStyle, outlineWidth, outlineColor, caretColor } = getComputedStyle(element);
  if (outlineStyle !== "none" && Number.parseFloat(outlineWidth) > 0 && alphaOf(outlineColor) > 0) return true;
  if (element.matches(SELF_DRAWN)) return true;
  return element.matches(TEXT_FIELDS) && !element.hasAttribute("readonly") && alphaOf(caretColor) > 0;
}

/** The page's own colours are part of it, so that a theme switch looks toggled. */
function lookOf(entry: Entry): string {
  const parts = [document.documentElement, document.body].map((each) => each && getComputedStyle(each).backgroundColor);
  for (const { element, presence } of within(entry)) {
    if (presence !== "shown" || element.getAnimations().length > 0) continue;
    const [style, before] = [getComputedStyle(element), getComputedStyle(element, "::before")];
    const after = getComputedStyle(element, "::after");
    const picture = element.localName === "svg" ? element.innerHTML.slice(0, 500) : element.getAttribute("src");
    const look = [style, before, after].map((each) => each.content + LOOK_PROPERTIES.map((name) => each[name]).join());
    if (parts.push(`${look}${picture}`) > LOOK_ELEMENTS) break;
  }
  return hash(parts.join());
}

function hasKeyHint(entry: Entry): boolean {
  if (KEY_COMBINATION.test(`${nameOf(entry.element)} ${descriptionOf(entry.element)}`)) return true;
  let height = 0;
  const around = above(entry, ({ parent }) => !parent || ++height > STAND_IN_HEIGHT) ?? entry;
  const isHint = ({ text, element }: Entry): boolean => element.localName === "kbd" || KEY_COMBINATION.test(text);
  return findWithin(around, isHint, 200) !== undefined;
}

export interface Detail {
  /** After an activation. */
  look: boolean;
  /** After a Tab that the page interfered with. */
  hint: boolean;
}

export function focusFacts(entry: Entry, model: Model, detail: Detail): FocusFacts {
  const { element } = entry;
  const isSeen = isVisible(entry);
  const standIn = isSeen ? undefined : standInOf(entry);
  const rect = rectOf(standIn ?? element);
  const inView = hasSize(overlap(rect, viewportRect()));
  const cover = isSeen && inView ? coverOf(element, rect) : null;
  const classes = (each: Entry | undefined): string => each?.element.getAttribute("class") ?? "";
  return {
    node: model.idOf(element),
    rect,
    visible: isSeen || standIn !== undefined,
    coveredBy: inView ? cover && model.quoteElement(cover) : undefined,
    outlined: isSeen && isOutlined(element),
    styling: hash(
      [
        element.localName,
        element.getAttribute("type"),
        element.getAttribute("style"),
        classes(entry),
        classes(entry.parent),
        model.factsAt(entry)?.place,
      ].join(),
    ),
    look: detail.look ? lookOf(entry) : undefined,
    pickerOpen:
      (element.matches("select,input") && CSS.supports("selector(:open)") && element.matches(":open")) || undefined,
    keyHint: (detail.hint && hasKeyHint(entry)) || undefined,
  };
}

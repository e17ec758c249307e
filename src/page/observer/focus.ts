/** What can be seen of the focused element. */

import { hasPseudonyms } from "../../core/privacy/pseudonyms.ts";
import { hash } from "../../core/trace/hash.ts";
import { KEY_COMBINATION } from "../../core/trace/key-names.ts";
import type { Rect } from "../../core/trace/node.ts";
import type { FocusFacts } from "../../core/trace/observation.ts";
import { matches } from "./builtin.ts";
import { coverOf } from "./cover.ts";
import { flatClosest, flatContains, flatParent, referenced } from "./flat-tree.ts";
import {
  alphaOf,
  areSideBySide,
  clipperOf,
  hasSize,
  isVisible,
  overlap,
  rectOf,
  shareInside,
  viewportRect,
} from "./geometry.ts";
import { ariaOf } from "./internals.ts";
import { lookOf } from "./look.ts";
import { type Entry, findWithin } from "./mirror.ts";
import type { Model } from "./model.ts";
import { byPlainText, descriptionOf, nameOf, writtenText } from "./name.ts";
import { hasScrollControls } from "./platform.ts";
import { standInOf, TEXT_FIELDS } from "./stand-in.ts";
import { wrapperEntriesOf } from "./wrappers.ts";

/** A hint on how to leave a widget is among this many elements round it. */
const HINT_ELEMENTS = 200;

const SELF_DRAWN =
  "iframe,audio,video,input:is([type=date],[type=time],[type=datetime-local],[type=month],[type=week])";

const isArranged = (element: Element): boolean =>
  matches(element, "tr") || /^(option|radio|menuitem\w*|tab|row)$/.test(ariaOf(element, "role") ?? "");

/** An outline is lost on a background of its own colour, and outside a parent that fits tightly and clips. */
function hasPlainOutline(element: Element): boolean {
  const { outlineStyle, outlineWidth, outlineColor, outlineOffset } = getComputedStyle(element);
  if (outlineStyle === "none" || Number.parseFloat(outlineWidth) === 0 || alphaOf(outlineColor) === 0) return false;
  // The browser's own ring has two colours, and lies partly inside the box.
  if (outlineStyle === "auto") return true;
  const parent = flatParent(element);
  const ground = flatClosest(parent, (each) => alphaOf(getComputedStyle(each).backgroundColor) === 1);
  const groundColour = ground ? getComputedStyle(ground).backgroundColor : "rgb(255, 255, 255)";
  const isClipped =
    parent !== null &&
    Number.parseFloat(outlineOffset) >= 0 &&
    getComputedStyle(parent).overflow !== "visible" &&
    shareInside(rectOf(parent), rectOf(element)) === 1;
  return outlineColor !== groundColour && !isClipped;
}

const hasCaret = (element: Element): boolean =>
  matches(element, TEXT_FIELDS) &&
  !element.hasAttribute("readonly") &&
  alphaOf(getComputedStyle(element).caretColor) > 0;

const isBrowserIndicated = (element: Element): boolean =>
  matches(element, SELF_DRAWN) || hasCaret(element) || hasScrollControls(element);

const isOutlined = (element: Element): boolean => hasPlainOutline(element) || isBrowserIndicated(element);

function isTiled(focus: Element): boolean {
  const [active = focus] = referenced(focus, "aria-activedescendant");
  const item = flatClosest(active, isArranged);
  if (!item) return false;
  const slot = item.parentElement?.childElementCount === 1 ? item.parentElement : item;
  return [slot.previousElementSibling, slot.nextElementSibling].some(
    (sibling) => sibling !== null && areSideBySide(rectOf(slot), rectOf(sibling)),
  );
}

/** The browser scrolls to what has focus, but not to an active descendant. */
function activeItemOf(focus: Element): FocusFacts["activeItem"] {
  const [item] = referenced(focus, "aria-activedescendant");
  const list = item && clipperOf(item);
  if (!item || !list || !/auto|scroll/.test(getComputedStyle(list).overflowY)) return undefined;
  const [box, view] = [rectOf(item), rectOf(list)];
  if (!hasSize(box) || view.height < box.height || list.scrollHeight <= list.clientHeight) return undefined;
  return { scrollTop: Math.round(list.scrollTop), inView: overlap(box, view).height > 0 };
}

/** The box of an inline link is one line high, at the foot of any picture in it. */
function drawnRectOf(element: Element): Rect {
  const picture = getComputedStyle(element).display === "inline" ? element.querySelector("img,svg") : null;
  return rectOf(picture && !element.textContent?.trim() ? picture : element);
}

/** Both boxes are read now, since Tab may have scrolled the page. Vertical writing is not judged. */
function liesBefore(element: Element, former: Element | null): boolean {
  if (!former?.isConnected) return false;
  const [box, from] = [drawnRectOf(element), drawnRectOf(former)];
  const { direction, writingMode } = getComputedStyle(
    flatClosest(element, (each) => flatContains(each, former)) ?? element,
  );
  if (!hasSize(box) || !hasSize(from) || writingMode !== "horizontal-tb") return false;
  if (areSideBySide(box, from)) return direction === "rtl" ? box.x > from.x : box.x < from.x;
  const sharedWidth = Math.min(box.x + box.width, from.x + from.width) - Math.max(box.x, from.x);
  return sharedWidth > Math.min(box.width, from.width) / 2 && box.y + box.height <= from.y;
}

/** Only a part that is selected is recorded: a caret or the whole would tell how much a person has typed. */
function selectionOf(element: Element): string | undefined {
  if (!(element instanceof HTMLInputElement) || element.type === "password") return undefined;
  const length = (element.selectionEnd ?? 0) - (element.selectionStart ?? 0);
  return length > 0 && length < element.value.length ? `${element.selectionStart}+${length}` : undefined;
}

const isPickerOpen = (element: Element): boolean =>
  matches(element, "select,input") && CSS.supports("selector(:open)") && matches(element, ":open");

function stylingOf(entry: Entry, model: Model): string {
  const own = ["type", "style", "class"].map((name) => entry.element.getAttribute(name));
  const around = [entry.parent?.element.getAttribute("class"), model.factsAt(entry)?.place];
  return hash([entry.element.localName, ...own, ...around].join());
}

function hasKeyHint(entry: Entry): boolean {
  if (byPlainText(() => KEY_COMBINATION.test(`${nameOf(entry.element)} ${descriptionOf(entry.element)}`))) return true;
  const around = (wrapperEntriesOf(entry).at(-1) ?? entry).parent ?? entry;
  const isHint = ({ text, element }: Entry): boolean =>
    element.localName === "kbd" ||
    KEY_COMBINATION.test(hasPseudonyms(text) ? byPlainText(() => writtenText(element)) : text);
  return findWithin(around, isHint, HINT_ELEMENTS) !== undefined;
}

export interface Detail {
  /** After an activation. */
  look: boolean;
  /** After a Tab that the page interfered with. */
  hint: boolean;
  /** The element that had focus before. */
  former: Element | null;
}

export function focusFacts(entry: Entry, model: Model, detail: Detail): FocusFacts {
  const { element } = entry;
  const isSeen = isVisible(entry);
  const standIn = isSeen ? undefined : standInOf(entry);
  const rect = rectOf(standIn ?? element);
  const inView = hasSize(overlap(rect, viewportRect()));
  const visible = isSeen || standIn !== undefined;
  const cover = visible && inView ? coverOf(standIn ?? element) : null;
  return {
    node: model.idOf(element),
    rect,
    visible,
    coveredBy: inView ? cover && model.quoteElement(cover) : undefined,
    outlined: isSeen && isOutlined(element),
    browserIndicated: getComputedStyle(element).outlineStyle === "auto" || isBrowserIndicated(element) || undefined,
    styling: stylingOf(entry, model),
    look: detail.look ? lookOf(entry) : undefined,
    pickerOpen: isPickerOpen(element) || undefined,
    keyHint: (detail.hint && hasKeyHint(entry)) || undefined,
    tiled: isTiled(element) || undefined,
    activeItem: activeItemOf(element),
    liesBefore: liesBefore(element, detail.former) || undefined,
    scrolls: /auto|scroll/.test(getComputedStyle(element).overflow) || undefined,
    selection: selectionOf(element),
  };
}

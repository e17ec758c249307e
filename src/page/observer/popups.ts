/** Tells a popup from other content that has just come into sight. */

import type { Point } from "../../core/protocol/observer.ts";
import type { Rect } from "../../core/trace/node.ts";
import type { PopupKind } from "../../core/trace/observation.ts";
import { CONTROL_ROLES } from "../../core/trace/roles.ts";
import { matches } from "./builtin.ts";
import { takesTyping } from "./fields.ts";
import { deepElementAt, deepElementsAt, flatContains, referenced } from "./flat-tree.ts";
import {
  alphaOf,
  areaOf,
  areSideBySide,
  fillsViewport,
  gapBetween,
  isFloating,
  isPainted,
  isVisible,
  overlap,
  rectOf,
  samplePoints,
  shareInside,
  viewportRect,
} from "./geometry.ts";
import { above, type Entry, findWithin, holds, within } from "./mirror.ts";
import { isNativeControl, livenessOf, roleOf } from "./role.ts";
import { castsBackdrop } from "./spotlight.ts";
import { statesOf } from "./states.ts";

export interface Popup {
  node: Entry;
  wrapper: Entry;
  kind: PopupKind;
}

type Principal = Omit<Popup, "wrapper">;

/** Portals and positioning libraries put a few empty wrappers round a popup. */
const WRAPPER_DEPTH = 6;
/** A popup without a role is one only if it sits this close to the control that opened it. */
const ANCHOR_GAP_PX = 40;
/** A popup's role is on one of its first elements, and a message's on one of its very first. */
const SEARCHED_FOR_ROLE = 200;
const SEARCHED_FOR_LIVENESS = 4;
/** Only a few wrappers and icons come before a popup's painted surface, or before the field in a search box. */
const SEARCHED_FOR_SURFACE = 6;
const SEARCHED_FOR_FIELD = 6;
/** An element with this many children is no mere wrapper. */
const MANY_CHILDREN = 10;
/** A box that has this share of another's area as good as fills it. */
const FILLING_SHARE = 0.75;
/** A popup keeps a margin from the edges of the viewport. */
const FULL_HEIGHT_SHARE = 0.85;
const COMPARED_ITEMS = 100;
const SEARCHED_FOR_ITEMS = 600;
/** A popup that only grazes a line of text leaves it readable. */
const HIDDEN_SHARE_OF_LINE = 1 / 3;
const HIDDEN_LETTER_PX = 4;
/** A calendar has at least a week of cells. Fewer items side by side are the parts of one line, such as "2 / 5". */
const FEWEST_CELLS = 7;
/** A toast or a toolbar is smaller than a panel. */
const SMALLEST_PANEL = { width: 200, height: 80 };
/** A wider box of full height is a view, and no drawer. */
const WIDEST_DRAWER_SHARE = 0.6;
/** A line of text is at least this high, so a panel is searched for one under it at such steps. */
const LINE_PX = 14;
/** A spotlight is one of the first elements that come with its box. */
const SEARCHED_FOR_SPOTLIGHT = 50;

const KINDS: Readonly<Record<string, PopupKind>> = {
  menu: "menu",
  listbox: "listbox",
  tree: "listbox",
  tooltip: "tooltip",
  dialog: "dialog",
  alertdialog: "dialog",
};

export const isControlEntry = ({ element, presence }: Entry): boolean =>
  presence === "shown" && (isNativeControl(element) || CONTROL_ROLES.has(roleOf(element)));

export const hasContent = (entry: Entry): boolean =>
  findWithin(entry, (each) => each.text !== "" || isControlEntry(each) || matches(each.element, "img,video")) !==
  undefined;

function soleContentOf({ children, text }: Entry): Entry | undefined {
  const filled = children.length < MANY_CHILDREN && text === "" ? children.filter(hasContent) : [];
  return filled.length === 1 ? filled[0] : undefined;
}

/** A portal's own container is positioned too, but has no size or lets the pointer through. */
const isMereContainer = ({ element }: Entry): boolean =>
  areaOf(rectOf(element)) === 0 || getComputedStyle(element).pointerEvents === "none";

function floatingBoxIn(root: Entry): Entry | undefined {
  let box: Entry | undefined;
  for (let inner: Entry | undefined = root, depth = 0; inner && depth < WRAPPER_DEPTH; depth++) {
    if (isFloating(inner.element) && hasContent(inner)) box = inner;
    if (box && !isMereContainer(inner)) break;
    inner = soleContentOf(inner);
  }
  return box;
}

/** The positioned box that the new subtree is, wraps or fills. */
export function floatingBoxOf(root: Entry, appeared: Set<Entry>): Entry | undefined {
  const box = floatingBoxIn(root);
  if (box) return box;
  const isOld = (entry: Entry): boolean => (entry.text !== "" || isControlEntry(entry)) && !appeared.has(entry);
  let outer = root.parent;
  for (let depth = 0; outer && depth < WRAPPER_DEPTH && !findWithin(outer, isOld); depth++, outer = outer.parent) {
    if (isFloating(outer.element)) return outer;
  }
  return undefined;
}

/** The outermost element inside the box that has a popup's role. */
export function principalOf(box: Entry): Principal | undefined {
  const hasPopupRole = ({ element, presence }: Entry): boolean => presence === "shown" && roleOf(element) in KINDS;
  const node = findWithin(box, hasPopupRole, SEARCHED_FOR_ROLE);
  const kind = node && KINDS[roleOf(node.element)];
  if (!node || !kind) return undefined;
  // Some libraries build every popup on their tooltip, and leave its role on the wrapper.
  const held = kind === "tooltip" ? node.children.flatMap((child) => principalOf(child) ?? [])[0] : undefined;
  return held ?? { node, kind };
}

const holdsTextField = (entry: Entry): boolean =>
  findWithin(entry, ({ element }) => takesTyping(element), SEARCHED_FOR_FIELD) !== undefined;

/** Its options or, where it has no roles, its longest run of like children. The box of its search field is none of them. */
export function listItems(box: Entry): Entry[] {
  const entries: Entry[] = [];
  for (const entry of within(box)) if (entries.push(entry) > SEARCHED_FOR_ITEMS) break;
  const shown = entries.filter(({ presence }) => presence === "shown");
  const options = shown.filter(({ element }) => /^(option|treeitem|menuitem)/.test(roleOf(element)));
  if (options.length > 0) return options.slice(0, COMPARED_ITEMS);
  const isRow = (entry: Entry): boolean => hasContent(entry) && !holdsTextField(entry);
  const [rows = []] = shown.map(({ children }) => children.filter(isRow)).sort((a, b) => b.length - a.length);
  const isUniform = rows.every(({ element }) => element.localName === rows[0]?.element.localName);
  return rows.length > 1 && isUniform ? rows.slice(0, COMPARED_ITEMS) : [];
}

export interface Opening {
  appeared: Set<Entry>;
  /** What had focus before the action, and what has it now. */
  anchor: Element | null;
  focus: Element | null;
}

/** A combobox's list is its popup even where it pushes the page down. */
function listInFlow(root: Entry, declared: Element[], focus: Element | null): Popup | undefined {
  if (!focus || roleOf(focus) !== "combobox") return undefined;
  const isItsList = ({ element }: Entry): boolean => declared.includes(element) && roleOf(element) === "listbox";
  const list = findWithin(root, isItsList, SEARCHED_FOR_ROLE);
  return list && { node: list, wrapper: list, kind: "listbox" };
}

const PROMISED_ROLES: Readonly<Record<string, string>> = {
  true: "menu",
  menu: "menu",
  listbox: "listbox",
  dialog: "dialog",
};

const isTabStop = ({ element, presence }: Entry): boolean =>
  presence === "shown" && element instanceof HTMLElement && element.tabIndex >= 0;

/**
 * A button's popup that pushes the page down. It has the role that the button promises, and acts like a popup: it takes focus, or
 * it is a menu with no Tab stop. A section of a side bar may have the same markup, and does neither.
 */
function promisedInFlow(root: Entry, { anchor, focus }: Opening): Popup | undefined {
  if (!anchor?.checkVisibility() || roleOf(anchor) !== "button") return undefined;
  const principal = principalOf(root);
  if (!principal || flatContains(principal.node.element, anchor)) return undefined;
  const { node, kind } = principal;
  if (roleOf(node.element) !== PROMISED_ROLES[statesOf(anchor).haspopup ?? ""]) return undefined;
  if (
    kind !== "dialog" &&
    above(node, ({ element }) => /^(navigation|menu|tree)$/.test(roleOf(element)) && element !== node.element)
  )
    return undefined;
  const awaitsArrows = kind === "menu" && focus === anchor && !findWithin(node, isTabStop, SEARCHED_FOR_ROLE);
  return flatContains(node.element, focus) || awaitsArrows ? { node, wrapper: node, kind } : undefined;
}

/** Slides, panes and the rows of a virtual list are positioned too, but in a place that the layout keeps for them. */
function isLaidOut({ element }: Entry): boolean {
  if (/^(option|row|treeitem|tabpanel)$/.test(roleOf(element))) return true;
  const frame = element instanceof HTMLElement ? element.offsetParent : null;
  if (!frame || matches(frame, "body") || isFloating(frame)) return false;
  const [box, place] = [rectOf(element), rectOf(frame)];
  return shareInside(box, place) >= FILLING_SHARE && shareInside(place, box) >= FILLING_SHARE;
}

function isMessage(box: Entry): boolean {
  const isLive = ({ element }: Entry): boolean => livenessOf(element) !== undefined;
  return (above(box, isLive) ?? findWithin(box, isLive, SEARCHED_FOR_LIVENESS)) !== undefined;
}

/** A popup stands apart from what it lies on. A line of an editor, say, does not. */
function hasSurface(box: Entry): boolean {
  const isSurface = ({ element }: Entry): boolean => {
    const { backgroundColor, boxShadow, borderTopWidth } = getComputedStyle(element);
    return alphaOf(backgroundColor) > 0 || boxShadow !== "none" || Number.parseFloat(borderTopWidth) > 0;
  };
  return findWithin(box, isSurface, SEARCHED_FOR_SURFACE) !== undefined;
}

/** The notes on a board, or the rows of a virtual list. A tooltip or a banner may be a bare `<div>` too, and is none of those. */
function isOneOfMany(box: Entry): boolean {
  const isLike = ({ element }: Entry): boolean =>
    element.localName === box.element.localName &&
    element.getAttribute("class") === box.element.getAttribute("class") &&
    roleOf(element) === roleOf(box.element) &&
    getComputedStyle(element).position === getComputedStyle(box.element).position;
  const isOnShow = (entry: Entry): boolean =>
    isFloating(entry.element) && isPainted(entry.element) && hasContent(entry);
  return box.parent?.children.some((sibling) => sibling !== box && isLike(sibling) && isOnShow(sibling)) === true;
}

/** A field's suggestions invite a click. Its hints, which may be a list too, do not. */
function offersChoices(box: Entry, field: Element): boolean {
  const [item] = takesTyping(field) ? listItems(box) : [];
  return item !== undefined && getComputedStyle(item.element).cursor === "pointer";
}

/** The days of a calendar, or the swatches of a palette: many small like items, in rows. */
function hasCells(box: Entry): boolean {
  const isRowOfCells = ({ children }: Entry): boolean => {
    const [first, second] = children.map(({ element }) => element);
    const isUniform =
      children.length >= FEWEST_CELLS && children.every(({ element }) => element.localName === first?.localName);
    return isUniform && first !== undefined && second !== undefined && areSideBySide(rectOf(first), rectOf(second));
  };
  return findWithin(box, isRowOfCells, SEARCHED_FOR_ROLE) !== undefined;
}

/** It has items one under another, and they are not the sentences or bullet points of a text. */
function hasRows(box: Entry): boolean {
  const [first, second] = listItems(box).map(({ element }) => element);
  if (!first || !second || matches(first, "p") || areSideBySide(rectOf(first), rectOf(second))) return false;
  const { display, listStyleType, cursor } = getComputedStyle(first);
  return cursor === "pointer" || display !== "list-item" || listStyleType === "none";
}

/** It tells what to type, and offers nothing to choose. */
const isHintOf = (box: Entry, field: Element): boolean =>
  matches(field, "input[type=password]") ||
  referenced(field, "aria-describedby").some(
    (each) => flatContains(box.element, each) || flatContains(each, box.element),
  );

/** What a box with no role and no stated tie to a control is, judged by where it is and what it holds. */
function kindByPlace(box: Entry, { anchor, focus }: Opening): PopupKind | undefined {
  const holdsFocus = flatContains(box.element, focus);
  const control = holdsFocus ? anchor : focus;
  if (!control || flatContains(control, box.element) || !hasSurface(box) || isOneOfMany(box)) return undefined;
  const [rect, controlRect] = [rectOf(box.element), rectOf(control)];
  // A floating label, or a field's clear button, lies on the field.
  if (gapBetween(rect, controlRect) > ANCHOR_GAP_PX || shareInside(rect, controlRect) >= FILLING_SHARE)
    return undefined;
  const hasControl = findWithin(box, isControlEntry) !== undefined;
  const isField = matches(control, "input") && !holdsFocus;
  if (isField && hasCells(box)) return "other";
  // A skip link that slides in, or a row's actions, came with focus and belong to the page.
  if (focus !== anchor && !holdsFocus && !offersChoices(box, control)) return hasControl ? undefined : "tooltip";
  if (isControlEntry(box) || (isField && isHintOf(box, control))) return undefined;
  return hasControl || hasRows(box) || hasCells(box) ? "other" : undefined;
}

/** A button or a link has opened it, and focus has stayed there or gone into it. */
function isOpenedByControl({ element }: Entry, { anchor, focus }: Opening): boolean {
  const isOpener = anchor !== null && /^(button|link|menuitem)$/.test(roleOf(anchor));
  return isOpener && (focus === anchor || flatContains(element, focus) || !anchor.checkVisibility());
}

/** A shadow that came with it dims the rest of the page, which still takes the pointer. */
function isSpotlit(box: Entry, opening: Opening): boolean {
  if (!isOpenedByControl(box, opening) || roleOf(box.element) !== "generic") return false;
  const newcomers = [...opening.appeared].slice(0, SEARCHED_FOR_SPOTLIGHT);
  return findWithin(box, isControlEntry) !== undefined && hasSurface(box) && [box, ...newcomers].some(castsBackdrop);
}

/** The page's own content may fill only a few lines of what a panel lies over. */
function panelCoversContent(box: Entry, anchor: Element | null): boolean {
  const { x, y, width, height } = overlap(rectOf(box.element), viewportRect());
  const downs = Array.from({ length: Math.floor(height / LINE_PX) }, (_, line) => y + (line + 0.5) * LINE_PX);
  const points = downs.flatMap((down) => [0.1, 0.9].map((across) => ({ x: x + width * across, y: down })));
  return coversContent({ node: box, wrapper: box }, anchor) || coversAt(points, rectOf(box.element), box, anchor);
}

/** A window in the middle of the page, or a drawer over its content, that a button has opened with no backdrop. */
function isPanel(box: Entry, opening: Opening): boolean {
  const { element } = box;
  const { anchor } = opening;
  if (!isOpenedByControl(box, opening) || roleOf(element) !== "generic") return false;
  // A box that is placed in some part of the page belongs to that part, as a map's callout does. A part that fills
  // the window is the application's shell.
  const isFixed = getComputedStyle(element).position === "fixed";
  const part = element instanceof HTMLElement ? element.offsetParent : null;
  const isPlacedOnPage = part !== null && (part === document.body || fillsViewport(part));
  if (!isFixed && (!isPlacedOnPage || isFullHeight(box) || !panelCoversContent(box, anchor))) return false;
  const rect = overlap(rectOf(element), viewportRect());
  if (rect.width < SMALLEST_PANEL.width || rect.height < SMALLEST_PANEL.height) return false;
  const parts = [...within(box)].slice(0, SEARCHED_FOR_ROLE);
  const controls = parts.filter(isControlEntry).length;
  const isTitled = parts.some((each) => roleOf(each.element) === "heading");
  if (controls < (isTitled ? 1 : 2) || !hasSurface(box) || isOneOfMany(box)) return false;
  if (!isFullHeight(box)) return gapBetween(rect, { x: innerWidth / 2, y: innerHeight / 2, width: 0, height: 0 }) === 0;
  const isSideBar = parts.some((each) => /^(navigation|complementary|main)$/.test(roleOf(each.element)));
  const isDrawer = !isSideBar && rect.width <= WIDEST_DRAWER_SHARE * innerWidth;
  return isDrawer && panelCoversContent(box, anchor);
}

/** It lies within a part of the page that holds it, as a slide's number or caption does. */
const liesOn = (box: Entry, part: Element): boolean =>
  part !== box.element &&
  flatContains(part, box.element) &&
  !isFloating(part) &&
  shareInside(rectOf(box.element), rectOf(part)) >= FILLING_SHARE;

/** A side bar, or a view. */
const isFullHeight = ({ element }: Entry): boolean => rectOf(element).height >= FULL_HEIGHT_SHARE * innerHeight;

/**
 * A search field's results or a navigation's panel, which dims the page for emphasis. It hangs from the control that says it
 * has expanded it, and that control stays above the backdrop.
 */
export function popupHangingFrom(control: Element | null | undefined, box: Entry): Principal | undefined {
  if (!control || flatContains(box.element, control) || statesOf(control).expanded !== "true") return undefined;
  const declared = referenced(control, "aria-controls").filter((each) => flatContains(box.element, each));
  const [centre] = samplePoints(rectOf(control));
  if (declared.length === 0 || !centre || !flatContains(control, deepElementAt(centre.x, centre.y))) return undefined;
  if (isFullHeight(box) || gapBetween(rectOf(box.element), rectOf(control)) > ANCHOR_GAP_PX) return undefined;
  const principal = principalOf(box);
  return principal && declared.includes(principal.node.element) ? principal : { node: box, kind: "other" };
}

/** A side bar or a view has a tree, a list or a menu as one of its parts. A popup is little more than that part. */
function isSidePanel(box: Entry, { node, kind }: Principal, declared: Element[]): boolean {
  if (kind === "dialog" || !isFullHeight(box) || declared.includes(node.element)) return false;
  const isBeside = (entry: Entry): boolean =>
    isControlEntry(entry) && !holds(node, entry) && !takesTyping(entry.element);
  return getComputedStyle(box.element).position === "absolute" && findWithin(box, isBeside) !== undefined;
}

/** The role may be on a container that lets the pointer through, round the box that is seen. */
function principalRound(box: Entry, appeared: Set<Entry>): Principal | undefined {
  const container = above(box.parent, (each) => appeared.has(each) && roleOf(each.element) in KINDS);
  return container && principalOf(container);
}

export function popupAt(root: Entry, opening: Opening): Popup | undefined {
  const { appeared, anchor, focus } = opening;
  const declared = [anchor, focus].flatMap((control) =>
    control ? [...referenced(control, "aria-controls"), ...referenced(control, "aria-owns")] : [],
  );
  const box = floatingBoxOf(root, appeared);
  if (!box) return listInFlow(root, declared, focus) ?? promisedInFlow(root, opening);
  if (flatContains(box.element, anchor)) return undefined;
  const principal = principalOf(box);
  if (principal?.node !== box && isLaidOut(box)) return undefined;
  // The role may be on a copy of the text that is there for screen readers only.
  if (principal?.kind === "tooltip" && !isVisible(principal.node) && !findWithin(box, isControlEntry))
    return { node: box, wrapper: box, kind: "tooltip" };
  if (principal) return isSidePanel(box, principal, declared) ? undefined : { ...principal, wrapper: box };
  const container = principalRound(box, appeared);
  if (container) return { ...container, wrapper: container.node };
  if (isMessage(box) || [root.element, ...declared].some((part) => liesOn(box, part))) return undefined;
  const isDeclared =
    matches(box.element, ":popover-open:not([popover=manual])") ||
    declared.some((each) => flatContains(each, box.element) || flatContains(box.element, each));
  // A box that came with the page, such as a slide's number, has only been written anew.
  if (!isDeclared && box.hadText && !appeared.has(box)) return undefined;
  // A button that says that it is expanded has opened a region of its own, and no dialog.
  const isDisclosed = anchor !== null && statesOf(anchor).expanded !== undefined;
  if (!isDeclared && !isDisclosed && isSpotlit(box, opening)) return { node: box, wrapper: box, kind: "dialog" };
  const kind = isFullHeight(box) ? undefined : isDeclared ? "other" : kindByPlace(box, opening);
  if (kind) return { node: box, wrapper: box, kind };
  if (isDeclared || !isPanel(box, opening)) return undefined;
  return isDisclosed && isFullHeight(box)
    ? undefined
    : { node: box, wrapper: box, kind: isDisclosed ? "other" : "dialog" };
}

function hasTextUnder(element: Element, rect: Rect): boolean {
  const range = document.createRange();
  return [...element.childNodes].some((text) => {
    if (!(text instanceof Text) || text.data.trim() === "") return false;
    range.selectNode(text);
    return [...range.getClientRects()].some((line) => {
      const { width, height } = overlap(line, rect);
      return height > line.height * HIDDEN_SHARE_OF_LINE && width > HIDDEN_LETTER_PX;
    });
  });
}

function coversAt(points: Point[], rect: Rect, wrapper: Entry, anchor: Element | null): boolean {
  const beneath = new Set(points.flatMap(({ x, y }) => deepElementsAt(x, y)));
  return [...beneath].some((element) => {
    if (flatContains(wrapper.element, element) || (anchor && flatContains(anchor, element))) return false;
    return isNativeControl(element) || element.localName === "img" || hasTextUnder(element, rect);
  });
}

/** Whether other text, a control or a picture lies under it. */
export function coversContent({ node, wrapper }: Omit<Popup, "kind">, anchor: Element | null): boolean {
  const rect = rectOf((floatingBoxIn(wrapper) ?? node).element);
  return coversAt(samplePoints(rect), rect, wrapper, anchor);
}

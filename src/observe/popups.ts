/** Tells a popup from other content that has just come into sight. */
import type { PopupKind } from "../trace/observation.ts";
import { CONTROL_ROLES } from "../trace/roles.ts";
import { flatContains, referenced } from "./flat-tree.ts";
import { alphaOf, areaOf, gapBetween, isFloating, overlap, rectOf, samplePoints, viewportRect } from "./geometry.ts";
import { above, type Entry, findWithin, within } from "./mirror.ts";
import { isNativeControl, livenessOf, roleOf } from "./role.ts";

export interface Popup {
  node: Entry;
  wrapper: Entry;
  kind: PopupKind;
}

/** Portals and positioning libraries put a few empty wrappers round a popup. */
const WRAPPER_DEPTH = 6;
/** A popup without a role is one only if it sits this close to the control that opened it. */
const ANCHOR_GAP_PX = 40;
const COMPARED_ITEMS = 100;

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
  findWithin(entry, (each) => each.text !== "" || isControlEntry(each) || each.element.matches("img,video")) !==
  undefined;

/** The positioned box that the new subtree is, wraps or fills. */
export function floatingBoxOf(root: Entry, appeared: Set<Entry>): Entry | undefined {
  let inner: Entry | undefined = root;
  for (let depth = 0; inner && depth < WRAPPER_DEPTH; depth++) {
    if (isFloating(inner.element) && hasContent(inner)) return inner;
    const filled: Entry[] = inner.children.length < 10 ? inner.children.filter(hasContent) : [];
    inner = filled.length === 1 && inner.text === "" ? filled[0] : undefined;
  }
  const isOld = (entry: Entry): boolean => (entry.text !== "" || isControlEntry(entry)) && !appeared.has(entry);
  let outer = root.parent;
  for (let depth = 0; outer && depth < WRAPPER_DEPTH && !findWithin(outer, isOld); depth++, outer = outer.parent) {
    if (isFloating(outer.element)) return outer;
  }
  return undefined;
}

/** The outermost element inside the box that has a popup's role. */
export function principalOf(box: Entry): { node: Entry; kind: PopupKind } | undefined {
  const node = findWithin(box, ({ element, presence }) => presence === "shown" && KINDS[roleOf(element)], 200);
  const kind = node && KINDS[roleOf(node.element)];
  return node && kind ? { node, kind } : undefined;
}

function listItems(box: Entry): Entry[] {
  const entries: Entry[] = [];
  for (const entry of within(box)) if (entries.push(entry) > COMPARED_ITEMS * 6) break;
  const shown = entries.filter(({ presence }) => presence === "shown");
  const options = shown.filter(({ element }) => /^(option|treeitem|menuitem)/.test(roleOf(element)));
  if (options.length > 0) return options.slice(0, COMPARED_ITEMS);
  const rows = shown.map(({ children }) => children.filter(hasContent)).sort((a, b) => b.length - a.length)[0] ?? [];
  const isUniform = rows.every(({ element }) => element.localName === rows[0]?.element.localName);
  return rows.length > 1 && isUniform ? rows.slice(0, COMPARED_ITEMS) : [];
}

export interface Opening {
  appeared: Set<Entry>;
  /** What had focus before the action, and what has it now. */
  anchor: Element | null;
  focus: Element | null;
}

export function popupAt(root: Entry, { appeared, anchor, focus }: Opening): Popup | undefined {
  const declared = [anchor, focus].flatMap((control) =>
    control ? [...referenced(control, "aria-controls"), ...referenced(control, "aria-owns")] : [],
  );
  const box = floatingBoxOf(root, appeared);
  if (!box) {
    // A combobox's list is its popup even where it pushes the page down.
    const list = findWithin(root, ({ element }) => declared.includes(element) && roleOf(element) === "listbox", 200);
    return list && focus && roleOf(focus) === "combobox" ? { node: list, wrapper: list, kind: "listbox" } : undefined;
  }
  // A virtual list positions each of its rows.
  if (flatContains(box.element, anchor) || /^(option|row|treeitem)$/.test(roleOf(box.element))) return undefined;
  const principal = principalOf(box);
  if (principal) return { ...principal, wrapper: box };
  const isMessage =
    above(box, ({ element }) => livenessOf(element)) ?? findWithin(box, ({ element }) => livenessOf(element), 4);
  const rect = rectOf(box.element);
  if (isMessage || areaOf(rect) > 0.9 * areaOf(viewportRect())) return undefined;
  const popup: Popup = { node: box, wrapper: box, kind: "other" };
  if (
    box.element.matches(":popover-open:not([popover=manual])") ||
    declared.some((each) => flatContains(each, box.element) || flatContains(box.element, each))
  ) {
    return popup;
  }
  const holdsFocus = flatContains(box.element, focus);
  const control = holdsFocus ? anchor : focus;
  if (!control || gapBetween(rect, rectOf(control)) > ANCHOR_GAP_PX) return undefined;
  // A skip link that slides in, or a row's actions, came with focus and belong to the page.
  if (focus !== anchor && !holdsFocus)
    return findWithin(box, isControlEntry) ? undefined : { ...popup, kind: "tooltip" };
  if (flatContains(control, box.element) || (box.element === focus && isNativeControl(focus))) return undefined;
  return findWithin(box, isControlEntry) || listItems(box).length > 1 ? popup : undefined;
}

/** Whether other text, a control or a picture lies under it. */
export function coversContent({ node, wrapper }: Popup, anchor: Element | null): boolean {
  const rect = rectOf(node.element);
  const beneath = new Set(samplePoints(rect).flatMap(({ x, y }) => document.elementsFromPoint(x, y)));
  const range = document.createRange();
  return [...beneath].some((element) => {
    if (flatContains(wrapper.element, element) || (anchor && flatContains(anchor, element))) return false;
    if (isNativeControl(element) || element.localName === "img") return true;
    return [...element.childNodes].some((text) => {
      if (!(text instanceof Text) || text.data.trim() === "") return false;
      range.selectNode(text);
      return [...range.getClientRects()].some(
        (line) => overlap(line, rect).height > line.height / 3 && overlap(line, rect).width > 4,
      );
    });
  });
}

/** The items of a list that are styled unlike most. */
export function markedItems({ node }: Popup): Entry[] {
  const items = listItems(node);
  const looks = items.map((item) =>
    [item, ...item.children.slice(0, 1)]
      .flatMap(({ element }) => {
        const { backgroundColor, outlineStyle } = getComputedStyle(element);
        return [alphaOf(backgroundColor) > 0 ? backgroundColor : "", outlineStyle === "none" ? "" : outlineStyle];
      })
      .filter(Boolean)
      .join(),
  );
  const count = (look: string): number => looks.filter((each) => each === look).length;
  const [usual] = [...new Set(looks)].sort((a, b) => count(b) - count(a) || a.length - b.length);
  return items.filter((_, i) => looks[i] !== usual);
}

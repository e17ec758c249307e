/**
 * Elements with no sign of their own that the pointer does something there: the rows that an ancestor may listen for,
 * and what may show controls while it is hovered. Only a real click or hover decides.
 */

import type { Gesture } from "../hook/channel.ts";
import { closestTo, matches, tagOf } from "./builtin.ts";
import { areaOf, hasSize, isFloating, rectOf, viewportRect } from "./geometry.ts";
import { above, type Entry } from "./mirror.ts";

const CONTROLS = "a[href],button,[role=button],[role=link],[role=menuitem]";
const ITEMS = "li,tbody>tr,article,[role=listitem],[role=row],[role=article]";
/** Keys work the parts of these. */
const WIDGETS =
  "a[href],button,label,summary,[contenteditable],[role=button],[role=menu],[role=menubar],[role=listbox],[role=tree],[role$=grid],[role=tablist]";
/** A key shows these, and not the pointer. */
const OPENED_BY_KEY = "dialog,[role$=dialog],[role=tabpanel],[popover],details>*";
const INLINE_HOVER = "[onmouseenter],[onmouseover],[onpointerenter],[onpointerover]";

/** A larger part of the viewport is a region of the page, and no row or trigger. */
const LARGEST_SHARE = 0.5;
/** A listener this few levels above an item is there for its list. */
const LIST_HEIGHT = 3;
/** Each kind costs a probe, so a document has no more than this many for each gesture. */
const MOST_KINDS = 24;
/** The first item may be the current one, on which a click does nothing. */
const PER_KIND: Readonly<Record<Gesture, number>> = { click: 2, hover: 1 };

const shapeOf = ({ element }: Entry): string => `${tagOf(element)} ${element.getAttribute("class") ?? ""}`;

/** A row of a list or table, or a card with another like it beside it. */
function isItem(entry: Entry): boolean {
  const { element, children } = entry;
  if (matches(element, ITEMS)) return true;
  if (!matches(element, "div[class],section[class]") || (children.length === 0 && entry.text === "")) return false;
  return [element.previousElementSibling, element.nextElementSibling].some(
    (sibling) => sibling?.getAttribute("class") === element.getAttribute("class"),
  );
}

/** A listener far above needs something by which to know the item. */
const isIdentified = ({ element }: Entry): boolean =>
  tagOf(element) === "tr" ||
  element.getAttributeNames().some((name) => name.startsWith("data-") || (name === "class" && matches(element, ITEMS)));

function isSmall({ element }: Entry): boolean {
  const rect = rectOf(element);
  return hasSize(rect) && areaOf(rect) <= LARGEST_SHARE * areaOf(viewportRect()) && !matches(element, "html,body");
}

/** What would be hovered to show the controls that this element holds out of sight. */
function triggerIn(entry: Entry): Entry | undefined {
  const shown = entry.children.filter(({ presence }) => presence !== "invisible");
  if (entry.element.childElementCount <= shown.length) return undefined;
  const byElement = new Map(shown.map((child) => [child.element, child]));
  let previous: Entry | undefined;
  for (const child of entry.element.querySelectorAll(":scope > *")) {
    const isHidden = !byElement.has(child) && !matches(child, OPENED_BY_KEY);
    // The pointer is over the parent too when it is over the sibling.
    if (isHidden && (matches(child, CONTROLS) || child.querySelector(CONTROLS)))
      return previous && (isFloating(child) || !isSmall(entry))
        ? previous
        : above(entry, ({ element }) => hasSize(rectOf(element)));
    previous = byElement.get(child) ?? previous;
  }
  return undefined;
}

export class PointerGuesses {
  readonly click = new WeakSet<Element>();
  readonly hover = new WeakSet<Element>();
  readonly #listeners: Record<Gesture, WeakSet<EventTarget>> = { click: new WeakSet(), hover: new WeakSet() };
  /** By kind, the elements that stand for it. */
  readonly #samples: Record<Gesture, Map<string, Entry[]>> = { click: new Map(), hover: new Map() };

  has(element: Element): boolean {
    return this.click.has(element) || this.hover.has(element);
  }

  noteListener(target: EventTarget, gesture: Gesture): void {
    this.#listeners[gesture].add(target);
  }

  /** Returns the elements that it has nominated. */
  survey(built: readonly Entry[]): Element[] {
    return built.flatMap((entry) => {
      if (entry.presence !== "shown") return [];
      const { element } = entry;
      const item = isItem(entry);
      const listens = this.#listeners.hover.has(element) || matches(element, INLINE_HOVER);
      const isHovered = listens || (item && this.#heightOfListener(entry, "hover") !== undefined);
      const height = item ? this.#heightOfListener(entry, "click") : undefined;
      const isClicked = height !== undefined && (height <= LIST_HEIGHT || isIdentified(entry));
      return [
        ...this.#nominate(triggerIn(entry) ?? (isHovered ? entry : undefined), "hover", entry),
        ...this.#nominate(isClicked ? entry : undefined, "click", entry),
      ];
    });
  }

  /** How far above the entry the nearest listener is. */
  #heightOfListener(entry: Entry, gesture: Gesture): number | undefined {
    let height = 1;
    for (let outer = entry.parent; outer; outer = outer.parent, height++)
      if (this.#listeners[gesture].has(outer.element) || (gesture === "click" && matches(outer.element, "[onclick]")))
        return height;
    return this.#listeners[gesture].has(document) ? Infinity : undefined;
  }

  /** `holder` is the entry, or the parent in which it is the trigger. */
  #nominate(entry: Entry | undefined, gesture: Gesture, holder: Entry): Element[] {
    if (!entry?.parent) return [];
    const kind = `${shapeOf(entry.parent)} ${shapeOf(entry)}`;
    const kinds = this.#samples[gesture];
    const samples = kinds.get(kind)?.filter(({ dropped }) => !dropped) ?? [];
    if (samples.length >= PER_KIND[gesture] || (!kinds.has(kind) && kinds.size >= MOST_KINDS)) return [];
    if (closestTo(holder.element, WIDGETS) || !isSmall(entry)) return [];
    kinds.set(kind, [...samples, entry]);
    this[gesture].add(entry.element);
    return [entry.element];
  }
}

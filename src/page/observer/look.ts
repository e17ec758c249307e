/** How an element is styled, as far as a change would be seen. */

import { hash } from "../../core/trace/hash.ts";
import { tagOf } from "./builtin.ts";
import { flatParent } from "./flat-tree.ts";
import { labelsOf } from "./labels.ts";
import { type Entry, within } from "./mirror.ts";
import { wrappersOf } from "./wrappers.ts";

const LOOK_ELEMENTS = 12;
/** Enough for ten stars of several parts each, or a palette of colours. */
const BOX_ELEMENTS = 80;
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

/** An indicator may be drawn by a wrapper, or by one of this many following siblings. */
const INDICATOR_SIBLINGS = 3;

function stylesOf(element: Element, extra: readonly ("outlineStyle" | "borderWidth")[] = []): string {
  const styles = [undefined, "::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo));
  return styles.map((style) => style.content + [...LOOK_PROPERTIES, ...extra].map((name) => style[name])).join();
}

/** All by which a box, or these pseudo-elements of it, may show focus. */
export function edgeLookOf(element: Element, pseudos = [undefined, "::before", "::after"]): string {
  const names = [
    ...LOOK_PROPERTIES,
    "content",
    "display",
    "visibility",
    "outline",
    "outlineOffset",
    "borderWidth",
    "borderStyle",
  ] as const;
  const styles = pseudos.map((pseudo) => getComputedStyle(element, pseudo));
  return hash(styles.map((style) => names.map((name) => style[name])).join());
}

function paintOf(element: Element): string {
  const picture = element.localName === "svg" ? element.innerHTML.slice(0, 500) : element.getAttribute("src");
  return `${stylesOf(element)}${picture}`;
}

/** The page's own colours are part of it, so that a theme switch looks toggled. */
export function lookOf(entry: Entry): string {
  const parts = [document.documentElement, document.body].map((each) => each && getComputedStyle(each).backgroundColor);
  for (const { element, presence } of within(entry)) {
    if (presence !== "shown" || element.getAnimations().length > 0) continue;
    if (parts.push(paintOf(element)) > LOOK_ELEMENTS) break;
  }
  return hash(parts.join());
}

/** A hash for each element on show in the box. Nothing if the box is large, or something in it is animated. */
export function looksIn(box: Entry): string[] | undefined {
  const looks: string[] = [];
  for (const { element, presence } of within(box)) {
    if (presence !== "shown") continue;
    if (looks.push(hash(paintOf(element) + getComputedStyle(element).outlineStyle)) > BOX_ELEMENTS) return undefined;
  }
  const isMoving = box.element.getAnimations({ subtree: true }).some(({ playState }) => playState === "running");
  return isMoving ? undefined : looks;
}

/** The control, and all that commonly draws its focus indicator. */
function indicatorsOf(control: Element): Element[] {
  const inside = [...control.querySelectorAll("*")].slice(0, LOOK_ELEMENTS);
  const around = [control, ...labelsOf(control)];
  for (
    let next = control.nextElementSibling, i = 0;
    next && i < INDICATOR_SIBLINGS;
    next = next.nextElementSibling, i++
  )
    around.push(next);
  return [...around, ...wrappersOf(control), ...inside];
}

const indicatedLook = (control: Element): string =>
  indicatorsOf(control)
    .map((element) => stylesOf(element, ["outlineStyle", "borderWidth"]) + element.getAnimations().length)
    .join();

/** Compares a control's styles just before it takes focus with those after, where no picture can be taken. */
export class FocusLooks {
  /** The stylings that were seen to show focus, and need no more comparing. */
  readonly #shown = new Set<string>();
  #before: { control: Element; styling: string; look: string } | undefined;

  noteBeforeFocus(control: Element): void {
    const styling = [control, flatParent(control)]
      .map((each) => each && [tagOf(each), each.getAttribute("class")])
      .join();
    this.#before = this.#shown.has(styling) ? undefined : { control, styling, look: indicatedLook(control) };
  }

  isUnchanged(focus: Element | null, isOutlined: boolean): boolean {
    const before = this.#before;
    if (before?.control !== focus) return false;
    if (!isOutlined && indicatedLook(before.control) === before.look) return true;
    this.#shown.add(before.styling);
    return false;
  }
}

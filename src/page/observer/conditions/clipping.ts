/** Where an element's content can be seen, if need be after scrolling. All in the viewport's coordinates. */

import { matches } from "../builtin.ts";
import { flatClosest, flatParent } from "../flat-tree.ts";

export type Axis = "x" | "y";

export interface Edge {
  at: number;
  /** The box that hides what lies beyond. The root element stands for the viewport. */
  by: Element;
}

export interface Span {
  from: Edge;
  to: Edge;
  /** The nearest box that scrolls along this axis. */
  scroller?: Element;
}

export type Visible = Record<Axis, Span>;

/** A box that shows less than this is collapsed, or visually hidden. */
const SMALLEST_WINDOW_PX = 6;

export const extentOf = (rect: DOMRect, axis: Axis): [number, number] =>
  axis === "x" ? [rect.left, rect.right] : [rect.top, rect.bottom];

export const viewportSize = (axis: Axis): number => (axis === "x" ? innerWidth : innerHeight);

const overflowOf = (style: CSSStyleDeclaration, axis: Axis): string =>
  axis === "x" ? style.overflowX : style.overflowY;

const hidesOverflow = (overflow: string): boolean => overflow === "hidden" || overflow === "clip";

export const drawsEllipsis = ({ textOverflow, webkitLineClamp }: CSSStyleDeclaration, axis: Axis): boolean =>
  axis === "x" ? textOverflow !== "clip" : webkitLineClamp !== "none";

export const isTransformed = ({ transform, translate }: CSSStyleDeclaration): boolean =>
  transform !== "none" || translate !== "none";

/** CSS Transforms, Filter Effects and Containment each make a box the containing block of fixed descendants. */
const holdsFixed = (style: CSSStyleDeclaration): boolean =>
  isTransformed(style) ||
  style.filter !== "none" ||
  style.backdropFilter !== "none" ||
  /paint|layout|strict|content/.test(style.contain) ||
  /transform|filter/.test(style.willChange);

/** CSS Overflow: the viewport takes the root's overflow or, if that is visible, the body's. */
function viewportOverflowSource(): Element {
  const root = document.documentElement;
  return getComputedStyle(root).overflow === "visible" ? (document.body ?? root) : root;
}

/** Scrolling reaches all overflow on the side towards which content flows, and none on the other. */
function scrollingSpan(scroller: Element, axis: Axis, [from, to]: [number, number], isReversed: boolean): Span {
  const offset = axis === "x" ? scroller.scrollLeft : scroller.scrollTop;
  const by = scroller === document.scrollingElement ? document.documentElement : scroller;
  return {
    from: { at: isReversed ? -Infinity : from - offset, by },
    to: { at: isReversed ? to - offset : Infinity, by },
    scroller: by,
  };
}

function viewportSpan(axis: Axis, isFixed: boolean): Span {
  const [by, size] = [document.documentElement, viewportSize(axis)];
  if (isFixed || hidesOverflow(overflowOf(getComputedStyle(viewportOverflowSource()), axis)))
    return { from: { at: 0, by }, to: { at: size, by } };
  const isReversed = axis === "x" && getComputedStyle(document.body ?? by).direction === "rtl";
  return scrollingSpan(document.scrollingElement ?? by, axis, [0, size], isReversed);
}

function spanInside(element: Element, style: CSSStyleDeclaration, axis: Axis, outer: Span): Span | undefined {
  const overflow = overflowOf(style, axis);
  if (overflow === "visible") return outer;
  const [from, to] = extentOf(element.getBoundingClientRect(), axis);
  if (to - from < SMALLEST_WINDOW_PX) return undefined;
  if (to <= outer.from.at || from >= outer.to.at) return outer;
  if (hidesOverflow(overflow)) {
    // Of two boxes that share an edge, the one that draws an ellipsis has cut the text.
    const slack = drawsEllipsis(style, axis) ? 1 : 0;
    return {
      from: from > outer.from.at - slack ? { at: from, by: element } : outer.from,
      to: to < outer.to.at + slack ? { at: to, by: element } : outer.to,
      scroller: outer.scroller,
    };
  }
  const flow = /flex/.test(style.display) ? style.flexDirection : undefined;
  const isReversed =
    axis === "x" ? (style.direction === "rtl") !== (flow === "row-reverse") : flow === "column-reverse";
  const span = scrollingSpan(element, axis, [from, to], isReversed);
  // Where the scroller is itself cut off, so is that much of the end of its content.
  const length = Math.max(axis === "x" ? element.scrollWidth : element.scrollHeight, to - from);
  const start = isReversed ? span.to.at - length : span.from.at;
  if (from < outer.from.at) span.from = { at: start + outer.from.at - from, by: outer.from.by };
  if (to > outer.to.at) span.to = { at: start + length - (to - outer.to.at), by: outer.to.by };
  return span;
}

/** It remembers its answers, so it serves one layout only. An answer is absent for what is hidden on purpose. */
export class Clipping {
  readonly #inside = new Map<Element, Visible | undefined>();
  readonly #overflowSource = viewportOverflowSource();

  /** For the element's own box. */
  around(element: Element): Visible | undefined {
    const { position } = getComputedStyle(element);
    const contains = (ancestor: Element): boolean => {
      if (position !== "fixed" && position !== "absolute") return true;
      const style = getComputedStyle(ancestor);
      return holdsFixed(style) || (position === "absolute" && style.position !== "static");
    };
    const holder = matches(element, ":modal,:popover-open") ? null : flatClosest(flatParent(element), contains);
    if (holder) return this.inside(holder);
    return { x: viewportSpan("x", position === "fixed"), y: viewportSpan("y", position === "fixed") };
  }

  /** For its content. */
  inside(element: Element): Visible | undefined {
    if (!this.#inside.has(element)) this.#inside.set(element, this.#measure(element));
    return this.#inside.get(element);
  }

  #measure(element: Element): Visible | undefined {
    const style = getComputedStyle(element);
    // What a shape leaves to be seen is not worked out.
    const isShaped = style.clipPath !== "none" || (/absolute|fixed/.test(style.position) && style.clip !== "auto");
    const outer = isShaped ? undefined : this.around(element);
    const isViewports = element === document.documentElement || element === this.#overflowSource;
    if (!outer || isViewports || /^(inline|contents|table-row.*)$/.test(style.display)) return outer;
    const [x, y] = [spanInside(element, style, "x", outer.x), spanInside(element, style, "y", outer.y)];
    return x && y && { x, y };
  }
}

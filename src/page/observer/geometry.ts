/** What is painted where. */

import type { Point } from "../../core/protocol/observer.ts";
import type { Rect } from "../../core/trace/node.ts";
import { areaOf, overlap } from "../../core/trace/rect.ts";
import { matches } from "./builtin.ts";
import { clipsAll } from "./clip.ts";
import { deepElementAt, flatParent } from "./flat-tree.ts";
import { labelsOf } from "./labels.ts";
import { type Entry, findWithin } from "./mirror.ts";

/** The usual "visually hidden" recipe leaves a box of one pixel. */
const SMALLEST_SEEN_PX = 2;

export const rectOf = (element: Element): Rect => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
};

export const viewportRect = (): Rect => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });

export { areaOf, overlap };

export const hasSize = ({ width, height }: Rect): boolean => width >= SMALLEST_SEEN_PX && height >= SMALLEST_SEEN_PX;

export const gapBetween = (a: Rect, b: Rect): number =>
  Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height, 0);

/** The share of `part` that lies inside `whole`. */
export const shareInside = (part: Rect, whole: Rect): number => areaOf(overlap(part, whole)) / (areaOf(part) || 1);

export function areSideBySide(a: Rect, b: Rect): boolean {
  const { width, height } = overlap(a, b);
  return height > Math.min(a.height, b.height) / 2 && width < Math.min(a.width, b.width) / 2;
}

export const isFloating = (element: Element): boolean => /fixed|absolute/.test(getComputedStyle(element).position);

/** Whether scrolling the container can bring the box into its view. */
function isScrollableTo(box: Rect, scroller: Element, view: Rect, rtl: boolean): boolean {
  const hidden = scroller.scrollWidth - view.width;
  const x = view.x - scroller.scrollLeft - (rtl ? hidden : 0);
  // A reversed column scrolls upwards from zero.
  const slack = getComputedStyle(scroller).flexDirection === "column-reverse" ? scroller.scrollHeight : 0;
  const y = view.y - scroller.scrollTop - slack;
  const content = {
    x,
    y,
    width: Math.max(scroller.scrollWidth, view.width),
    height: Math.max(scroller.scrollHeight, view.height) + slack,
  };
  return hasSize(overlap(box, content));
}

const isTopLayer = (element: Element): boolean => matches(element, ":modal,:popover-open");

/** CSS Positioned Layout: an ancestor clips only the boxes whose containing block is, or is inside, itself. */
function escapes(position: string, ancestor: CSSStyleDeclaration): boolean {
  if (ancestor.transform !== "none") return false;
  return position === "fixed" || (position === "absolute" && ancestor.position === "static");
}

/** The overflow of the root and the body belongs to the viewport. */
const clipsOverflow = (element: Element, { overflowX, overflowY, display }: CSSStyleDeclaration): boolean =>
  (overflowX !== "visible" || overflowY !== "visible") &&
  !/^(inline|contents)$/.test(display) &&
  !matches(element, "html,body");

/** The nearest box whose overflow applies to the element. A popup that is placed by the viewport has none outside it. */
export function clipperOf(element: Element): Element | undefined {
  let { position } = getComputedStyle(element);
  for (let inner = element, outer = flatParent(inner); outer && !isTopLayer(inner); outer = flatParent(inner)) {
    inner = outer;
    const style = getComputedStyle(outer);
    if (escapes(position, style)) continue;
    if (clipsOverflow(outer, style)) return outer;
    position = style.position;
  }
  return undefined;
}

/** Painted where a sighted person could see it, if need be after scrolling. What covers it is not considered. */
export function isPainted(element: Element): boolean {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  let box = rectOf(element);
  let style = getComputedStyle(element);
  if (!hasSize(box) || clipsAll(style)) return false;
  let { position } = style;
  for (let inner = element, outer = flatParent(inner); outer && !isTopLayer(inner); outer = flatParent(inner)) {
    inner = outer;
    style = getComputedStyle(outer);
    if (clipsAll(style)) return false;
    if (escapes(position, style)) continue;
    position = style.position;
    if (!clipsOverflow(outer, style)) continue;
    const view = rectOf(outer);
    const inView = overlap(box, view);
    if (hasSize(inView)) box = inView;
    else if (hasSize(view) && isScrollableTo(box, outer, view, style.direction === "rtl")) box = view;
    else return false;
  }
  if (hasSize(overlap(box, viewportRect()))) return true;
  const page = document.scrollingElement;
  return position !== "fixed" && page !== null && isScrollableTo(box, page, viewportRect(), style.direction === "rtl");
}

/** The part of a box drawn by the element that the viewport and the overflow of it and its ancestors leave. */
export function unclippedPart(element: Element, box: Rect): Rect {
  let part = overlap(box, viewportRect());
  let position = "static";
  for (
    let outer: Element | null = element;
    outer && areaOf(part) > 0;
    outer = isTopLayer(outer) ? null : flatParent(outer)
  ) {
    const style = getComputedStyle(outer);
    if (escapes(position, style)) continue;
    position = style.position;
    const clipsBothWays = style.overflowX !== "visible" && style.overflowY !== "visible";
    if (clipsBothWays && clipsOverflow(outer, style)) part = overlap(part, rectOf(outer));
  }
  return part;
}

/** Enough of a container's elements to get past its wrappers. */
const SEARCHED_FOR_PAINT = 30;

/** A container of no size is visible if its content is. */
export const isVisible = (entry: Entry): boolean =>
  findWithin(entry, ({ element }) => isPainted(element), SEARCHED_FOR_PAINT) !== undefined;

/** Its centre, then points near its corners. */
export function samplePoints(rect: Rect): Point[] {
  const { x, y, width, height } = overlap(rect, viewportRect());
  if (width === 0 || height === 0) return [];
  const shares = [
    [0.5, 0.5],
    [0.1, 0.1],
    [0.9, 0.1],
    [0.1, 0.9],
    [0.9, 0.9],
  ] as const;
  return shares.map(([across, down]) => ({ x: x + width * across, y: y + height * down }));
}

export interface Hit {
  point: Point;
  /** The elements inside the target that lie under the point. */
  parts: Element[];
}

/** Some points at which the pointer would hit the element, or else its label. Each is tested only when it is asked for. */
export function* hitsOn(element: Element): Generator<Hit> {
  for (const target of [element, ...labelsOf(element)]) {
    for (const point of samplePoints(rectOf(target))) {
      const parts: Element[] = [];
      let part = deepElementAt(point.x, point.y);
      for (; part && part !== target && part !== element; part = flatParent(part)) parts.push(part);
      if (part) yield { point, parts };
    }
  }
}

export const canBeHit = (element: Element): boolean => !hitsOn(element).next().done;

export function alphaOf(colour: string): number {
  const alpha = /^rgba\(.*,\s*([\d.]+)\)$|\/\s*([\d.]+)\)$/.exec(colour);
  return alpha ? Number(alpha[1] ?? alpha[2]) : 1;
}

/** A scroll bar's width may be left over. */
export const COVERED_SHARE = 0.95;

export const fillsViewport = (element: Element): boolean =>
  shareInside(viewportRect(), rectOf(element)) >= COVERED_SHARE;

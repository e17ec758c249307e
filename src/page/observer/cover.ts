/** What lies over the focused element. */

import type { Point } from "../../core/protocol/observer.ts";
import type { Rect } from "../../core/trace/node.ts";
import { deepElementAt, flatClosest, flatContains } from "./flat-tree.ts";
import { alphaOf, areaOf, overlap, rectOf, viewportRect } from "./geometry.ts";
import { labelsOf } from "./labels.ts";

/** Through anything less opaque, focus can still be made out. */
const OPAQUE = 0.9;
/** A box laid over a control is that control's own drawing, unless it is this many times as large. */
const DRAWING_AREAS = 3;

/** Its centre and its very corners, because WCAG 2.4.11 is met by any part that shows. */
function extremesOf(rect: Rect): Point[] {
  const { x, y, width, height } = overlap(rect, viewportRect());
  const corners = [x + 1, x + width - 1].flatMap((across) =>
    [y + 1, y + height - 1].map((down) => ({ x: across, y: down })),
  );
  return [{ x: x + width / 2, y: y + height / 2 }, ...corners];
}

const isPositioned = (element: Element): boolean => /fixed|sticky|absolute/.test(getComputedStyle(element).position);
const isFilled = (element: Element): boolean => alphaOf(getComputedStyle(element).backgroundColor) >= OPAQUE;
const isFaded = (element: Element): boolean => Number(getComputedStyle(element).opacity) < OPAQUE;

function coverAt({ x, y }: Point, element: Element): Element | null {
  const hit = deepElementAt(x, y);
  if (!hit || flatContains(element, hit)) return null;
  /** The nearest such ancestor of what was hit, short of those that it shares with the element. */
  const apart = (test: (each: Element) => boolean): Element | null => {
    const found = flatClosest(hit, (each) => flatContains(each, element) || test(each));
    return found && !flatContains(found, element) ? found : null;
  };
  return apart(isFilled) && !apart(isFaded) ? apart(isPositioned) : null;
}

function isOwnDrawing(cover: Element, element: Element): boolean {
  const labels = labelsOf(element);
  if (labels.some((label) => flatContains(label, cover))) return true;
  const isItsSize = areaOf(rectOf(cover)) < DRAWING_AREAS * areaOf(rectOf(element));
  return isItsSize && getComputedStyle(cover).position === "absolute";
}

/** The opaque, positioned thing that lies over the whole of the element. */
export function coverOf(element: Element): Element | null {
  // An element that takes no pointer events lets the hit test through to what is under it.
  if (getComputedStyle(element).pointerEvents === "none") return null;
  let cover: Element | null = null;
  for (const point of extremesOf(rectOf(element))) {
    const found = coverAt(point, element);
    if (!found) return null;
    cover ??= found;
  }
  return cover && !isOwnDrawing(cover, element) ? cover : null;
}

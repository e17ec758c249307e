import type { ElementView, Snapshot } from "../../core/findings/evidence.ts";

export type Rect = NonNullable<ElementView["rect"]>;

/** Enough of the surroundings to tell where on the page this is. */
const MARGIN = 48;
const MIN_WIDTH = 720;
const ASPECT = 16 / 10;

/** The part of the viewport that holds the focus and the target of all the snapshots, so that they can be compared. */
export function cropAround(snapshots: readonly Snapshot[], viewport: Snapshot["viewport"]): Rect {
  const rects = snapshots
    .flatMap(({ focus, target }) => [focus?.rect ?? [], target?.rect ?? []].flat())
    .filter((r) => r.x < viewport.width && r.y < viewport.height && r.x + r.width > 0 && r.y + r.height > 0);
  if (rects.length === 0) return { x: 0, y: 0, ...viewport };
  const left = Math.min(...rects.map((rect) => rect.x));
  const top = Math.min(...rects.map((rect) => rect.y));
  const right = Math.max(...rects.map((rect) => rect.x + rect.width));
  const bottom = Math.max(...rects.map((rect) => rect.y + rect.height));
  const wanted = Math.max(MIN_WIDTH, right - left + 2 * MARGIN, (bottom - top + 2 * MARGIN) * ASPECT);
  const width = Math.min(wanted, viewport.width);
  const height = Math.min(wanted / ASPECT, viewport.height);
  const start = (middle: number, size: number, limit: number): number =>
    Math.min(Math.max(middle - size / 2, 0), limit - size);
  return {
    x: start((left + right) / 2, width, viewport.width),
    y: start((top + bottom) / 2, height, viewport.height),
    width,
    height,
  };
}

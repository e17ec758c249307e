/** How much a focus indicator stands out, from pictures with and without it. */

import type { Rect } from "../../../core/trace/node.ts";
import { pixelsOf } from "../pixels.ts";

/** Far enough to get past the blended pixel at an edge. */
const NEIGHBOUR_PX = 2;
/** An indicator that is drawn inside its control lies this near to the edge. */
const INSET_PX = 4;
/** A part of the indicator is at least this share of it, or else as long as half of the way round the control. */
const PART_SHARE = 0.25;
/** A mark, such as a bar, an underline or the sharp parts of a thin round ring, has more pixels than this. */
const MARK_PX = 16;

/** WCAG 2's relative luminance of each value of an sRGB channel. */
const LINEAR = Array.from({ length: 256 }, (_, value) =>
  value / 255 <= 0.04045 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4,
);

const ratioOf = (a: number, b: number): number => (Math.max(a, b) + 0.05) / (Math.min(a, b) + 0.05);

/** The ratio that more than this many pixels reach. */
const reachedBy = (pixels: number, ratios: number[]): number | undefined => ratios.sort((a, b) => b - a)[pixels];

/** One luminance for each CSS pixel, row by row. */
export async function luminancesOf(picture: string, { width, height }: Rect): Promise<number[]> {
  const data = await pixelsOf(picture, { width, height });
  const channel = (index: number): number => LINEAR[data[index] ?? 0] ?? 0;
  return Array.from(
    { length: width * height },
    (_, i) => 0.2126 * channel(4 * i) + 0.7152 * channel(4 * i + 1) + 0.0722 * channel(4 * i + 2),
  );
}

/**
 * The ratio that the best part of the indicator reaches, against the colour that it replaced or one next to it. Inside
 * the control only the former counts, since a new background has the control's text next to it. A small mark counts
 * against what it replaced, however large a faint tint or halo comes with it. `control` is in the pictures' coordinates.
 * Nothing if no pixel differs.
 */
export function contrastOf(focused: number[], blurred: number[], width: number, control: Rect): number | undefined {
  const isInner = (at: number, start: number, size: number): boolean =>
    at >= start + INSET_PX && at < start + size - INSET_PX;
  const ratios = focused.flatMap((own, i) => {
    if (own === blurred[i]) return [];
    const isInside =
      isInner(i % width, control.x, control.width) && isInner(Math.floor(i / width), control.y, control.height);
    const neighbours = isInside ? [] : [1, -1, width, -width].map((step) => focused[i + step * NEIGHBOUR_PX]);
    return [Math.max(...[blurred[i], ...neighbours].map((other) => ratioOf(own, other ?? own)))];
  });
  const part = Math.floor(Math.min(ratios.length * PART_SHARE, control.width + control.height));
  const changes = focused.flatMap((own, i) => (own === blurred[i] ? [] : ratioOf(own, blurred[i] ?? own)));
  const [ofPart, ofMark = 1] = [reachedBy(part, ratios), reachedBy(MARK_PX, changes)];
  return ofPart && Math.floor(Math.max(ofPart, ofMark) * 10) / 10;
}

/** Reads screenshots, which are data URLs. */

import type { Rect } from "../../core/trace/node.ts";

const CHANNELS = 4;
/** Drawing the same thing again can change a smoothed edge by this many levels of 255. Nobody can see that. */
const UNSEEN_LEVELS = 3;

export const bitmapOf = async (picture: string): Promise<ImageBitmap> =>
  createImageBitmap(await (await fetch(picture)).blob());

/** Red, green, blue and alpha, row by row: at the picture's own size, or scaled to this one. */
export async function pixelsOf(picture: string, size?: { width: number; height: number }): Promise<Uint8ClampedArray> {
  const bitmap = await bitmapOf(picture);
  const { width, height } = size ?? bitmap;
  const pen = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingEnabled = false;
  pen.drawImage(bitmap, 0, 0, width, height);
  return pen.getImageData(0, 0, width, height).data;
}

/** The two pictures are of `area`. What differs only in the `ignored` parts of the viewport does not count. */
export async function lookDifferent(first: string, second: string, area: Rect, ignored: Rect[] = []): Promise<boolean> {
  if (first === second) return false;
  const [a, b] = await Promise.all([pixelsOf(first), pixelsOf(second)]);
  const { width } = ignored.length > 0 ? await bitmapOf(first) : area;
  const scale = width / area.width;
  const counts = (pixel: number): boolean => {
    const [x, y] = [area.x + (pixel % width) / scale, area.y + Math.floor(pixel / width) / scale];
    return !ignored.some((part) => x >= part.x && x < part.x + part.width && y >= part.y && y < part.y + part.height);
  };
  const differs = (level: number, at: number): boolean =>
    Math.abs(level - (b[at] ?? 0)) > UNSEEN_LEVELS && counts(Math.floor(at / CHANNELS));
  return a.length !== b.length || a.some(differs);
}

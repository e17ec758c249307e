/** Reads screenshots, which are data URLs. */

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

export async function lookDifferent(first: string, second: string): Promise<boolean> {
  if (first === second) return false;
  const [a, b] = await Promise.all([pixelsOf(first), pixelsOf(second)]);
  return a.length !== b.length || a.some((level, at) => Math.abs(level - (b[at] ?? 0)) > UNSEEN_LEVELS);
}

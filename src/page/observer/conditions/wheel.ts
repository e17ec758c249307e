/** Finds the cut-off content that a script or an animation moves through its window. */

import { nextFrame } from "../settle.ts";
import { extentOf } from "./clipping.ts";
import type { Piece } from "./pieces.ts";

const WHEEL_PX = 20;
/** A script may ask for a frame on the wheel's turn, and render in the one after. */
const FRAMES = 3;

const positionOf = ({ entry, cut }: Piece): number | undefined =>
  cut && extentOf(entry.element.getBoundingClientRect(), cut.axis)[0];

/** Those that move along their cut while the wheel turns on them. The second turn undoes the first. */
export async function movedByWheel(pieces: Piece[]): Promise<Set<Piece>> {
  const moved = new Set<Piece>();
  if (pieces.length === 0) return moved;
  const starts = pieces.map(positionOf);
  for (const delta of [WHEEL_PX, -WHEEL_PX]) {
    for (const { entry, cut } of pieces) {
      const turn = cut?.axis === "x" ? { deltaX: delta } : { deltaY: delta };
      entry.element.dispatchEvent(
        new WheelEvent("wheel", { ...turn, bubbles: true, cancelable: true, composed: true }),
      );
    }
    for (let i = 0; i < FRAMES; i++) await nextFrame();
    for (const [i, piece] of pieces.entries()) if (positionOf(piece) !== starts[i]) moved.add(piece);
  }
  return moved;
}

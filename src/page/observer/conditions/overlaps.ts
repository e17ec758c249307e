/** Texts that are drawn on one another. */

import type { Rect } from "../../../core/trace/node.ts";
import { overlap } from "../../../core/trace/rect.ts";
import { above, type Entry } from "../mirror.ts";
import { isTransformed } from "./clipping.ts";
import type { Piece } from "./pieces.ts";

export interface Overlap {
  pieces: [Piece, Piece];
  px: number;
  /** One of them was put in its place by a style, and may be meant to cover the other. */
  isPositioned: boolean;
}

/** The share of a line's box, above and below, that most letters leave empty. */
const LEADING_SHARE = 0.25;

function inkOf({ lines, visible: { x, y } }: Piece): Rect[] {
  return lines.flatMap(({ left, right, top, bottom, height }) => {
    const [from, to] = [Math.max(left, x.from.at), Math.min(right, x.to.at)];
    const [upper, lower] = [
      Math.max(top + height * LEADING_SHARE, y.from.at),
      Math.min(bottom - height * LEADING_SHARE, y.to.at),
    ];
    return to > from && lower > upper ? [{ x: from, y: upper, width: to - from, height: lower - upper }] : [];
  });
}

const holderOf = ({ entry }: Piece, test: (style: CSSStyleDeclaration) => boolean): Entry | undefined =>
  above(entry, ({ element }) => test(getComputedStyle(element)));

const staysPut = ({ position }: CSSStyleDeclaration): boolean => position === "fixed" || position === "sticky";

const isPlaced = (style: CSSStyleDeclaration): boolean => style.position === "absolute" || isTransformed(style);

/** Otherwise scrolling takes one from under the other. */
const scrollTogether = (a: Piece, b: Piece): boolean =>
  a.visible.x.scroller === b.visible.x.scroller &&
  a.visible.y.scroller === b.visible.y.scroller &&
  holderOf(a, staysPut) === holderOf(b, staysPut);

export function overlapsAmong(pieces: Piece[]): Overlap[] {
  const inks = pieces
    .flatMap((piece) => (piece.text ? inkOf(piece).map((rect) => ({ piece, rect })) : []))
    .sort((a, b) => a.rect.y - b.rect.y);
  const overlaps: Overlap[] = [];
  let open: typeof inks = [];
  for (const ink of inks) {
    open = open.filter(({ rect }) => rect.y + rect.height > ink.rect.y);
    for (const other of open) {
      const [a, b] = [other.piece, ink.piece];
      const { width, height } = overlap(other.rect, ink.rect);
      const hidesLetters =
        width > Math.min(a.fontSize, b.fontSize) && height > Math.min(other.rect.height, ink.rect.height) / 2;
      if (a !== b && hidesLetters && scrollTogether(a, b))
        overlaps.push({ pieces: [a, b], px: width, isPositioned: holderOf(a, isPlaced) !== holderOf(b, isPlaced) });
    }
    open.push(ink);
  }
  return overlaps;
}

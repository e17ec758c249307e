/** The texts and controls of a part of the page, each with its lines and with what of it is cut off. */

import { matches } from "../builtin.ts";
import { flatChildren } from "../flat-tree.ts";
import { alphaOf } from "../geometry.ts";
import type { Entry } from "../mirror.ts";
import { type Axis, Clipping, extentOf, type Visible } from "./clipping.ts";

export interface Cut {
  axis: Axis;
  by: Element;
  px: number;
  /** So much is cut off that a character cannot be read, or the control cannot be seen. */
  isLoss: boolean;
  /** Nothing of the piece shows. */
  isTotal: boolean;
}

/** One text node, or one control that has no text. */
export interface Piece {
  entry: Entry;
  /** Empty for a control. */
  text: string;
  lines: DOMRect[];
  fontSize: number;
  visible: Visible;
  cut?: Cut;
}

/** Their text is not laid out as the page's own, or is meant to pass through a window. */
const NOT_READ = "svg,math,select,textarea,video,audio,iframe,canvas,marquee,[aria-hidden=true],[inert]";
const CONTROLS = "input,select,textarea,button,a[href],[role=button]";
/** An icon font draws a word as one picture. */
const ICON_FONT = /icon|symbols|awesome/i;

/** A line's box is taller than its letters. Up to the first share of it can go unnoticed; past the second, letters do. */
const LINE_SHARE = { harmless: 0.2, lost: 0.45 };
/** The same across a line, in ems. */
const LETTER_EMS = { harmless: 0.15, lost: 0.7 };
/** A control of which less than this shows, and less than half, cannot be made out. */
const USABLE_PX = 12;

function cutOf({ lines, visible, fontSize, text }: Omit<Piece, "cut">): Cut | undefined {
  const cuts = lines.flatMap((line) =>
    (["x", "y"] as const).flatMap((axis): Cut[] => {
      const [[start, end], { from, to }] = [extentOf(line, axis), visible[axis]];
      const [before, after, size] = [from.at - start, end - to.at, end - start];
      const px = Math.max(before, after);
      const [unit, { harmless, lost }] = axis === "x" ? [fontSize, LETTER_EMS] : [size, LINE_SHARE];
      const isLoss = px >= size || (text ? px > unit * lost : size - px < Math.min(USABLE_PX, size / 2));
      return px > unit * harmless
        ? [{ axis, by: (before > after ? from : to).by, px, isLoss, isTotal: px >= size }]
        : [];
    }),
  );
  const [worst] = cuts.toSorted((a, b) => Number(b.isLoss) - Number(a.isLoss) || b.px - a.px);
  const hidden = cuts.filter(({ axis, isTotal }) => axis === worst?.axis && isTotal);
  return worst && { ...worst, isTotal: hidden.length === lines.length };
}

/** Without the white space at its ends, which may hang outside the line. */
function linesOf(node: Text): DOMRect[] {
  const range = new Range();
  range.setStart(node, node.data.search(/\S/));
  range.setEnd(node, node.data.trimEnd().length);
  return [...range.getClientRects()].filter(({ width, height }) => width > 0 && height > 0);
}

const isReadable = ({ color, fontFamily, writingMode }: CSSStyleDeclaration): boolean =>
  alphaOf(color) > 0 && !ICON_FONT.test(fontFamily.split(",")[0] ?? "") && writingMode === "horizontal-tb";

function ownPieces(entry: Entry, clipping: Clipping): Piece[] {
  const { element } = entry;
  const isBareControl = matches(element, CONTROLS) && (matches(element, "select") || !element.textContent?.trim());
  if (entry.presence !== "shown" || !(entry.text || isBareControl)) return [];
  const style = getComputedStyle(element);
  const visible = isBareControl ? clipping.inside(element) && clipping.around(element) : clipping.inside(element);
  if (!visible || !(isBareControl || isReadable(style))) return [];
  const parts = isBareControl
    ? [{ text: "", lines: [...element.getClientRects()] }]
    : flatChildren(element, entry.shadow).flatMap((node) =>
        // A single character is a bullet, a separator or an icon.
        node instanceof Text && node.data.trim().length > 1 ? [{ text: node.data.trim(), lines: linesOf(node) }] : [],
      );
  return parts
    .filter(({ lines }) => lines.length > 0)
    .map((part) => ({ ...part, entry, visible, fontSize: Number.parseFloat(style.fontSize) }))
    .map((piece) => ({ ...piece, cut: cutOf(piece) }));
}

/** In reading order. */
export function piecesIn(scope: Entry): Piece[] {
  const clipping = new Clipping();
  const pieces: Piece[] = [];
  const stack = [scope];
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    const isOpaque = matches(entry.element, NOT_READ);
    if (!isOpaque || matches(entry.element, "select,textarea")) pieces.push(...ownPieces(entry, clipping));
    if (!isOpaque) for (const child of entry.children.toReversed()) stack.push(child);
  }
  return pieces;
}

/** Finds a layer that blocks the page, by hit testing, whatever its markup. */

import type { Point } from "../../core/protocol/observer.ts";
import { matches } from "./builtin.ts";
import { deepElementAt, deepElementsAt, flatClosest, flatContains } from "./flat-tree.ts";
import {
  alphaOf,
  areaOf,
  COVERED_SHARE,
  fillsViewport,
  gapBetween,
  isFloating,
  isPainted,
  rectOf,
  samplePoints,
  shareInside,
  viewportRect,
} from "./geometry.ts";
import { above, type Entry, findWithin, holds, type Mirror, within } from "./mirror.ts";
import { hasContent, isControlEntry, type Opening } from "./popups.ts";
import { castsBackdrop } from "./spotlight.ts";

export interface Backdrop {
  cover: Entry;
  /** What it presents: the cover itself when that holds it. Absent when it presents nothing. */
  content?: Entry;
  /** It tints or blurs the page. A clear one only catches the click that dismisses a popup. */
  dims: boolean;
  hasHole: boolean;
}

/** This many things of the page are tested for being behind the cover, and this many looked at to find them. */
const WITNESSES = 8;
const SEARCHED_ELEMENTS = 20_000;
/** A cover's tint is on one of its first elements. */
const SEARCHED_FOR_TINT = 4;
/** The pieces of a backdrop are among this many siblings at most, and cover this share of the viewport at least. */
const SEARCHED_FOR_PIECES = 50;
const PIECES_SHARE = 0.5;

/** A dialog may draw its backdrop with a pseudo-element of its own. */
function drawsCover(element: Element): boolean {
  return ["::before", "::after"].some((pseudo) => {
    const { content, position, width, height } = getComputedStyle(element, pseudo);
    const area = Number.parseFloat(width) * Number.parseFloat(height);
    return content !== "none" && position === "fixed" && area >= COVERED_SHARE * areaOf(viewportRect());
  });
}

/** A backdrop with a hole may be four empty boxes round it. These are all of them, if the element is one. */
function piecesWith(element: Element): Element[] {
  const siblings = element.parentElement?.children ?? [];
  const isPiece = (each: Element): boolean => !each.hasChildNodes() && isFloating(each) && tints(each);
  if (siblings.length > SEARCHED_FOR_PIECES || !isPiece(element)) return [];
  const pieces = [...siblings].filter(isPiece);
  const isCovered = (point: Point): boolean =>
    pieces.some((piece) => gapBetween(rectOf(piece), { ...point, width: 0, height: 0 }) === 0);
  const covered = pieces.reduce((sum, piece) => sum + shareInside(viewportRect(), rectOf(piece)), 0);
  return pieces.length > 1 && covered > PIECES_SHARE && oppositeCorners().every(isCovered) ? pieces : [];
}

export const coversViewport = (element: Element): boolean =>
  fillsViewport(element) || drawsCover(element) || piecesWith(element).length > 0;

/** It is made of pieces, drawn as a shape or clipped to one. */
const hasHole = (cover: Element): boolean =>
  (!fillsViewport(cover) && !drawsCover(cover)) ||
  drawsShape(cover) ||
  /^(polygon|path)\(/.test(getComputedStyle(cover).clipPath);

const isCover = (element: Element): boolean =>
  !matches(element, "html,body") && (isFloating(element) ? coversViewport(element) : drawsCover(element));

/** Where a dialog or a drawer may be, as shares of the viewport, likeliest first. */
const DIALOG_PLACES = [0.5, 0.3, 0.12, 0.7, 0.9];

const dialogPoints = (): Point[] =>
  DIALOG_PLACES.flatMap((down) => DIALOG_PLACES.map((across) => ({ x: innerWidth * across, y: innerHeight * down })));

/** A drawer hides two corners of its backdrop, but never two that are opposite. These keep clear of scroll bars. */
const oppositeCorners = (): Point[] => [
  { x: 4, y: innerHeight - 24 },
  { x: innerWidth - 24, y: 4 },
];

function tints(element: Element): boolean {
  return [undefined, "::before", "::after"].some((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    if (pseudo && style.content === "none") return false;
    const paints =
      alphaOf(style.backgroundColor) > 0 || style.backdropFilter !== "none" || style.backgroundImage !== "none";
    return paints && Number(style.opacity) > 0;
  });
}

/** A backdrop in SVG is a filled shape as large as the viewport. */
function drawsShape(cover: Element): boolean {
  const shapes = cover.querySelectorAll(":scope > :is(path,rect), :scope > svg > :is(path,rect)");
  return [...shapes].some((shape) => {
    const { fill, fillOpacity } = getComputedStyle(shape);
    return fill !== "none" && alphaOf(fill) > 0 && Number(fillOpacity) > 0 && fillsViewport(shape);
  });
}

/** The box that lies over an empty cover. A tour's may be small, and anywhere. */
function contentOver(cover: Entry, mirror: Mirror, { focus, appeared }: Opening): Entry | undefined {
  const newcomers = [...appeared].slice(0, SEARCHED_FOR_PIECES).filter(({ text }) => text !== "");
  const centreOf = (element: Element): Point[] => samplePoints(rectOf(element)).slice(0, 1);
  const points = [
    ...(focus ? centreOf(focus) : []),
    ...dialogPoints(),
    ...(hasHole(cover.element) || spotlightBy(cover) ? newcomers.flatMap(({ element }) => centreOf(element)) : []),
  ];
  for (const { x, y } of points) {
    const hit = mirror.entryOf(deepElementAt(x, y));
    if (!hit || holds(cover, hit) || holds(hit, cover)) continue;
    let box: Entry | undefined;
    for (let each: Entry | undefined = hit; each && !holds(each, cover); each = each.parent) {
      if (isFloating(each.element)) box = each;
    }
    if (box && hasContent(box)) return box;
  }
  return undefined;
}

/** The spotlight that lies in or next to a clear cover. */
function spotlightBy(cover: Entry): Entry | undefined {
  const siblings = cover.parent?.children.slice(-SEARCHED_FOR_PIECES) ?? [];
  return [...cover.children.slice(0, SEARCHED_FOR_TINT), ...siblings].find(castsBackdrop);
}

/** A frame for a header and a side bar fills the viewport, and lets the pointer through to the page between them. */
function isOpenFrame({ element }: Entry): boolean {
  if (getComputedStyle(element).pointerEvents !== "none" || tints(element) || drawsShape(element)) return false;
  const points = dialogPoints();
  return points.filter(({ x, y }) => flatContains(element, deepElementAt(x, y))).length < points.length / 2;
}

/** An app's shell covers the viewport too, but has nothing behind it. */
function hidesPage(cover: Entry, content: Entry | undefined, root: Entry, anchor: Entry | undefined): boolean {
  const isOurs = (entry: Entry): boolean => holds(cover, entry) || (content !== undefined && holds(content, entry));
  const parts = [cover.element, ...piecesWith(cover.element)];
  const isBehind = (entry: Entry): boolean | undefined => {
    const [centre] = samplePoints(rectOf(entry.element));
    if (!centre || !isPainted(entry.element)) return undefined;
    const hit = deepElementAt(centre.x, centre.y);
    return (
      parts.some((part) => flatContains(part, hit)) || (content !== undefined && flatContains(content.element, hit))
    );
  };
  if (anchor && !isOurs(anchor) && isBehind(anchor)) return true;
  const verdicts: boolean[] = [];
  let seen = 0;
  for (const entry of within(root)) {
    const verdict = (entry.text !== "" || isControlEntry(entry)) && !isOurs(entry) ? isBehind(entry) : undefined;
    if (verdict !== undefined) verdicts.push(verdict);
    if (verdicts.length >= WITNESSES || ++seen > SEARCHED_ELEMENTS) break;
  }
  return verdicts.filter(Boolean).length > Math.max(verdicts.length / 2, 1);
}

function dimsAt({ x, y }: Point, cover: Entry): boolean {
  // A tint that lets the pointer through is not among the elements at a point.
  const under = cover.parent?.children[cover.parent.children.indexOf(cover) - 1];
  const beside = under?.presence === "shown" ? [under.element] : [];
  const stack = [...deepElementsAt(x, y), cover.element, ...beside];
  return (
    stack.some((each) => (isCover(each) || flatContains(cover.element, each)) && tints(each)) ||
    findWithin(cover, ({ element }) => isCover(element) && tints(element), SEARCHED_FOR_TINT) !== undefined
  );
}

export class Backdrops {
  readonly #mirror: Mirror;
  readonly #blocking = new WeakMap<Entry, boolean>();
  /** Decided when the cover is first met, since focus may later move into a cover and no longer show what that hides. */
  readonly #wholes = new WeakMap<Entry, Entry>();

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
  }

  topmost(opening: Opening): Backdrop | undefined {
    for (const corner of oppositeCorners()) {
      const hit = this.#mirror.entryOf(flatClosest(deepElementAt(corner.x, corner.y), isCover));
      const cover = hit && this.#wholeOf(hit, opening.anchor);
      if (!cover || this.#blocking.get(cover) === false) continue;
      const content = this.#contentOf(cover, opening);
      if (!this.#blocking.has(cover)) this.#blocking.set(cover, this.#blocks(cover, content, opening));
      if (!this.#blocking.get(cover)) continue;
      const isSpotlit = spotlightBy(cover) !== undefined;
      const dims = dimsAt(corner, cover) || drawsShape(cover.element) || isSpotlit;
      return { cover, content, dims, hasHole: hasHole(cover.element) || isSpotlit };
    }
    return undefined;
  }

  /** A lightbox's stage and slides each fill the viewport, and are only parts of the cover that they are placed in. */
  #wholeOf(part: Entry, anchor: Element | null): Entry {
    const outer = this.#wholes.get(part) ?? this.#coverRound(part, anchor) ?? part;
    this.#wholes.set(part, outer);
    return outer === part ? part : this.#wholeOf(outer, anchor);
  }

  #coverRound(part: Entry, anchor: Element | null): Entry | undefined {
    const isPlaced = getComputedStyle(part.element).position === "absolute";
    const outer = isPlaced ? above(part.parent, ({ element }) => isCover(element)) : undefined;
    // A portal's own container lets the pointer through, and holds every layer.
    if (!outer || getComputedStyle(outer.element).pointerEvents === "none") return undefined;
    const control = this.#mirror.entryOf(anchor);
    const isInOuter = control !== undefined && holds(outer, control) && !holds(control, part);
    const isLayerOverIt = hidesPage(part, undefined, outer, isInOuter ? control : undefined);
    const isOverPage = this.#blocking.get(outer) ?? this.#hidesPage(outer, undefined, anchor);
    return isOverPage && !isLayerOverIt ? outer : undefined;
  }

  #contentOf(cover: Entry, opening: Opening): Entry | undefined {
    const { anchor } = opening;
    if (hasContent(cover)) return cover;
    // Some libraries make the backdrop a sibling of the dialog inside a cover of their own.
    const outer = above(cover.parent, (each) => isCover(each.element) && this.#hidesPage(each, undefined, anchor));
    return outer && hasContent(outer) ? outer : contentOver(cover, this.#mirror, opening);
  }

  #blocks(cover: Entry, content: Entry | undefined, { appeared, anchor }: Opening): boolean {
    // A part of the page that grows to fill the screen, as a player does, is no new layer.
    const holdsAnchor = ({ element }: Entry): boolean => flatContains(element, anchor);
    const grown = above(cover, (each) => isCover(each.element) && holdsAnchor(each));
    const hasGrown = !appeared.has(cover) && (grown !== undefined || (content !== undefined && holdsAnchor(content)));
    return !hasGrown && !isOpenFrame(cover) && this.#hidesPage(cover, content, anchor);
  }

  #hidesPage(cover: Entry, content: Entry | undefined, anchor: Element | null): boolean {
    const { root } = this.#mirror;
    return root !== undefined && hidesPage(cover, content, root, this.#mirror.entryOf(anchor));
  }
}

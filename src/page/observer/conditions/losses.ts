/** Compares a layout with the one before a condition. */

import type { LayoutQuestion } from "../../../core/protocol/conditions.ts";
import type { Loss } from "../../../core/trace/measured.ts";
import { matches } from "../builtin.ts";
import { isFloating, isPainted } from "../geometry.ts";
import { above, type Entry, findWithin } from "../mirror.ts";
import type { Model } from "../model.ts";
import { drawsEllipsis, extentOf, isTransformed, viewportSize } from "./clipping.ts";
import { mayBeExpanded, OPENERS, paintedControlsIn } from "./expanders.ts";
import { overlapsAmong } from "./overlaps.ts";
import { type Cut, type Piece, piecesIn } from "./pieces.ts";
import { movedByWheel } from "./wheel.ts";

/** What was amiss before the condition, and the controls on show then. Texts are known by their words, since a page may render them again. */
export interface Earlier {
  cut: Set<string | Element>;
  overlapping: Set<string>;
  controls: Set<Element>;
  /** The boxes that hid some of their content. */
  windows: Record<Cut["axis"], Set<Element>>;
  /** The page was taller than the window and did not scroll: a banner holds it still, or a script moves it. */
  isHeldStill: boolean;
}

interface Candidate extends Omit<Loss, "node" | "other"> {
  piece: Piece;
  other?: Piece;
  /** The box to blame. Each gives one loss. */
  cause: Element;
}

const MOST_LOSSES = 40;
/** What is put away may leave this much in view: a handle, or the page's margin. */
const SLIVER_PX = 16;

/** Pictures, maps and editors, which move their content by means of their own. */
const CANVASES = "[role=application],[role=img],[role=code],[contenteditable]";
/** WCAG 1.4.10 excepts content whose use or meaning needs two dimensions. */
const TWO_DIMENSIONAL = `${CANVASES},table:not([role=presentation],[role=none]),[role=table],[role=grid],[role=treegrid],pre,code,[role=math],[role=toolbar]`;
const STRIPS = "[role=tablist],[role=toolbar],[aria-roledescription]";
const ROWS = "li,tr,article,[role=row],[role=listitem],[role=option],[role=treeitem]";

const keyOf = ({ text, entry }: Piece): string | Element => text || entry.element;

const closest = ({ entry }: Piece, selector: string): Entry | undefined =>
  above(entry, ({ element }) => matches(element, selector));

/** The end of the window cuts off a part of the page's own flow. */
const isBelowWindow = ({ cut, entry }: Piece): boolean =>
  cut?.isLoss === true &&
  cut.axis === "y" &&
  cut.by === document.documentElement &&
  !above(entry, ({ element }) => isFloating(element));

export function noteLayout(scope: Entry): Earlier {
  const pieces = piecesIn(scope);
  const windows = (axis: Cut["axis"]): Set<Element> =>
    new Set(pieces.flatMap(({ cut }) => (cut?.isLoss && cut.axis === axis ? [cut.by] : [])));
  return {
    cut: new Set(pieces.filter(({ cut }) => cut).map(keyOf)),
    overlapping: new Set(overlapsAmong(pieces).flatMap((each) => each.pieces.map(({ text }) => text))),
    controls: new Set(paintedControlsIn(scope)),
    windows: { x: windows("x"), y: windows("y") },
    isHeldStill: pieces.some(
      (piece) => piece.cut?.isTotal && isBelowWindow(piece) && !isPutAway(piece, "y", [0, innerHeight]),
    ),
  };
}

/** A drawer, a slide or a pane that a style has put wholly outside these bounds. */
function isPutAway({ entry }: Piece, axis: Cut["axis"], [from, to]: [number, number]): boolean {
  const isOutside = ({ element }: Entry): boolean => {
    const [start, end] = extentOf(element.getBoundingClientRect(), axis);
    return end <= from + SLIVER_PX || start >= to - SLIVER_PX;
  };
  const fills = ({ element }: Entry): boolean => Math.abs(element.getBoundingClientRect().width - (to - from)) <= 1;
  for (let box: Entry | undefined = entry; box && isOutside(box); box = box.parent) {
    const style = getComputedStyle(box.element);
    const isPulled = [style.marginLeft, style.marginRight].some((margin) => margin.startsWith("-"));
    const isOnTrack = box.parent && isTransformed(getComputedStyle(box.parent.element));
    const isShifted = style.position === "relative" && Number.parseFloat(axis === "x" ? style.left : style.top) !== 0;
    const isPane = fills(box) && box.parent?.children.some((pane) => fills(pane) && !isOutside(pane));
    if (isFloating(box.element) || isTransformed(style) || isShifted) return true;
    if (axis === "x" && (isPulled || isOnTrack || isPane)) return true;
  }
  return false;
}

/** An indent as wide as its box leaves the place to a picture. */
function isIndentedAway({ entry: { element } }: Piece, { by }: Cut): boolean {
  const { textIndent } = getComputedStyle(element);
  return Math.abs(Number.parseFloat(textIndent)) >= (textIndent.endsWith("%") ? 100 : by.clientWidth);
}

const hasPainted = (entry: Entry | undefined, selector: string): boolean =>
  entry !== undefined &&
  findWithin(entry, ({ element }) => matches(element, selector) && isPainted(element)) !== undefined;

const squeeze = (text: string): string => text.replace(/\s+/g, " ");

/** The piece's element, or one round it, repeats the whole text in such an attribute. */
const isRepeatedIn = ({ entry, text }: Piece, names: RegExp): boolean =>
  text !== "" &&
  above(entry, ({ element }) =>
    [...element.attributes].some(({ name, value }) => names.test(name) && squeeze(value).includes(squeeze(text))),
  ) !== undefined;

function excuseOf(piece: Piece, cut: Cut, earlier: Earlier, wholeTexts: Set<string>): Loss["excuse"] {
  const isViewport = matches(cut.by, "html,body");
  const box = isViewport ? undefined : above(piece.entry, ({ element }) => element === cut.by);
  const hasEllipsis = !isViewport && drawsEllipsis(getComputedStyle(cut.by), cut.axis);
  const isInTitle = isRepeatedIn(piece, /^title$/);
  if (closest(piece, CANVASES)) return "two-dimensional";
  if (isInTitle || wholeTexts.has(piece.text) || (hasEllipsis && closest(piece, `a[href],${OPENERS}`)))
    return "shown-elsewhere";
  if (!box) return earlier.isHeldStill && isBelowWindow(piece) ? "scrolls-itself" : undefined;
  if (hasEllipsis) {
    // A tooltip that a script draws keeps its text in one of these.
    if (isRepeatedIn(piece, /^(aria-label|aria-description|data-.*(tip|title).*)$/)) return "may-expand";
    const row = closest(piece, ROWS) ?? box.parent;
    return closest(piece, "button,[tabindex='0']") || hasPainted(row, "a[href],button") ? "may-expand" : undefined;
  }
  if (earlier.windows[cut.axis].has(cut.by) || (cut.axis === "x" && closest(piece, STRIPS))) return "scrolls-itself";
  return mayBeExpanded(piece, cut, box, earlier.controls) ? "may-expand" : undefined;
}

function cutsAmong(pieces: Piece[], scope: Entry, earlier: Earlier, { isPopup }: LayoutQuestion): Candidate[] {
  const wholeTexts = new Set(pieces.flatMap(({ text, cut }) => (text && !cut ? [text] : [])));
  const blamed = new Set<Element>();
  return pieces.flatMap((piece): Candidate[] => {
    const { cut, visible } = piece;
    if (!cut?.isLoss || earlier.cut.has(keyOf(piece)) || blamed.has(cut.by)) return [];
    const { axis, by: cause, px } = cut;
    if (cut.isTotal && isPutAway(piece, axis, [visible[axis].from.at, visible[axis].to.at])) return [];
    if (cut.isTotal && axis === "x" && isIndentedAway(piece, cut)) return [];
    // A popup that is opened in the small viewport may get another place and height.
    const wasPlaced = isPopup && cause === document.documentElement;
    const [start, end] = extentOf(scope.element.getBoundingClientRect(), axis);
    if (wasPlaced && end - start <= viewportSize(axis)) return [];
    const excuse = excuseOf(piece, cut, earlier, wholeTexts) ?? (wasPlaced ? "positioned" : undefined);
    if (!excuse) blamed.add(cause);
    return [{ piece, kind: "cut", px, cause, excuse }];
  });
}

function sidewaysAmong(pieces: Piece[], { isPopup }: LayoutQuestion): Candidate[] {
  const root = document.documentElement;
  const found = pieces.flatMap((piece): Candidate[] => {
    const { lines, fontSize, visible, entry, text } = piece;
    if (!text || piece.cut || !visible.x.scroller) return [];
    const widest = Math.max(...lines.map(({ width }) => width));
    const beyond = Math.max(...lines.flatMap(({ left, right }) => [right + scrollX - innerWidth, -left - scrollX]));
    const isWide = widest > innerWidth + fontSize;
    const isAside = visible.x.scroller === root && !isPopup && beyond > fontSize;
    if (!(isWide || isAside) || isPutAway(piece, "x", [-scrollX, innerWidth - scrollX])) return [];
    const { whiteSpace, fontFamily } = getComputedStyle(entry.element);
    const isCode = whiteSpace === "pre" || fontFamily.includes("monospace");
    const excuse = isCode || closest(piece, TWO_DIMENSIONAL) ? "two-dimensional" : undefined;
    if (!isWide) return [{ piece, kind: "aside", px: beyond, cause: root, excuse }];
    const isTooWide = ({ element }: Entry): boolean => element.getBoundingClientRect().width > innerWidth;
    const outermost = above(entry, ({ parent }) => !parent || !isTooWide(parent)) ?? entry;
    return [{ piece, kind: "wide", px: widest, cause: outermost.element, excuse }];
  });
  const hasWideLine = found.some(({ kind, excuse }) => kind === "wide" && !excuse);
  return found.filter(({ kind }) => kind === "wide" || !hasWideLine);
}

const newOverlaps = (pieces: Piece[], { overlapping }: Earlier): Candidate[] =>
  overlapsAmong(pieces)
    .filter((each) => !each.pieces.some(({ text }) => overlapping.has(text)))
    .map(({ pieces: [piece, other], px, isPositioned }) => ({
      ...{ piece, other, px, kind: "overlap" },
      cause: (piece.entry.parent ?? piece.entry).element,
      excuse: isPositioned ? "positioned" : undefined,
    }));

export async function lossesIn(
  scope: Entry,
  earlier: Earlier,
  question: LayoutQuestion,
  model: Model,
): Promise<Loss[]> {
  const pieces = piecesIn(scope);
  const isZoom = question.condition === "zoom";
  const candidates = [
    ...cutsAmong(pieces, scope, earlier, question),
    ...(isZoom ? sidewaysAmong(pieces, question) : newOverlaps(pieces, earlier)),
  ].sort((a, b) => Number(a.excuse !== undefined) - Number(b.excuse !== undefined));
  const firstOfEachCause = [...Map.groupBy(candidates, ({ cause }) => cause).values()].flatMap(
    ([first]) => first ?? [],
  );
  const reported = firstOfEachCause.slice(0, MOST_LOSSES);
  // The nodes are quoted first, since a scroller may render others while it moves.
  const losses = reported.map(({ piece, other, kind, px, excuse }) => ({
    node: model.quote(piece.entry),
    other: other && model.quote(other.entry),
    kind,
    px: Math.round(px),
    excuse,
    piece,
  }));
  const moved = await movedByWheel(
    reported.flatMap(({ piece, excuse }) => (isZoom && piece.cut && !excuse ? [piece] : [])),
  );
  return losses.map(({ piece, ...loss }) => (moved.has(piece) ? { ...loss, excuse: "scrolls-itself" } : loss));
}

/** Whether a control may bring into view what a box cuts off. It is not pressed, so the answer is a guess. */

import { matches } from "../builtin.ts";
import { hasSize, isPainted, rectOf } from "../geometry.ts";
import { above, type Entry, findWithin, holds, within } from "../mirror.ts";
import { byPlainText, nameOf } from "../name.ts";
import type { Cut, Piece } from "./pieces.ts";

export const OPENERS = "[aria-expanded],[aria-haspopup],[aria-controls],summary";
const BUTTONS = "button,[role=button]";
/** "More" and "expand" in several languages, for a button that tells its state by its name alone. */
const MORE =
  /\b(more|expand|(show|see|view) (all|full)|mehr|plus|más|mais|meer|altro)\b|ещё|больше|更多|展开|もっと|더 ?보기/i;

const isExpander = ({ element }: Entry): boolean =>
  (matches(element, "[aria-expanded=false]:not([aria-haspopup])") ||
    (matches(element, BUTTONS) && byPlainText(() => MORE.test(nameOf(element))))) &&
  isPainted(element);

export const paintedControlsIn = (scope: Entry): Element[] =>
  [...within(scope)].flatMap(({ element }) =>
    matches(element, `a[href],label,${BUTTONS}`) && isPainted(element) ? [element] : [],
  );

/** The buttons of a box that has no text but theirs. */
function buttonsFilling(box: Entry): Entry[] {
  const isButton = ({ element }: Entry): boolean => matches(element, BUTTONS) && isPainted(element);
  const hasOtherText = findWithin(box, (inner) => inner.text.trim().length > 1 && !above(inner, isButton));
  return hasOtherText ? [] : [...within(box)].filter(isButton);
}

/** The piece is in one of a row of like items, each of which would fit in the box. */
function isSlide({ entry }: Piece, box: Entry): boolean {
  const widthOf = ({ element }: Entry): number => rectOf(element).width;
  const isInRow = (item: Entry): boolean => {
    const { x, y, width } = rectOf(item.element);
    const isAlike = ({ element }: Entry): boolean => {
      const other = rectOf(element);
      return other.x !== x && other.y === y && other.width === width;
    };
    return width <= widthOf(box) && item.parent?.children.some(isAlike) === true;
  };
  const item = above(entry, (each) => each === box || isInRow(each));
  return item !== undefined && item !== box;
}

/** A collapsed rail shows the picture of each link and none of its text, and may widen. */
function isBesideIcon({ entry }: Piece, box: Entry): boolean {
  const control = above(entry, ({ element }) => matches(element, `a[href],${BUTTONS}`));
  if (!control || !holds(box, control)) return false;
  const { x, width } = rectOf(box.element);
  const inView = [...within(control)].filter(({ element }) => {
    const part = rectOf(element);
    return hasSize(part) && part.x >= x && part.x + part.width <= x + width;
  });
  return inView.some(({ children }) => children.length === 0) && inView.every(({ text }) => text.trim().length <= 1);
}

/** `earlier` has the controls that were on show before the condition. */
export function mayBeExpanded(piece: Piece, { axis, isTotal }: Cut, box: Entry, earlier: Set<Element>): boolean {
  const beside = box.parent?.children.filter((sibling) => sibling !== box) ?? [];
  if (beside.some(({ element }) => matches(element, OPENERS))) return true;
  // A box as tall as the window is the page's frame, and its controls are about other things.
  const hasOwnControls = rectOf(box.element).height < innerHeight;
  // A narrow layout folds a bar away, and brings the control that unfolds it.
  if (hasOwnControls && paintedControlsIn(box).some((control) => !earlier.has(control))) return true;
  const buttons = beside.flatMap(buttonsFilling);
  if (axis === "x") return (buttons.length > 0 && isSlide(piece, box)) || (isTotal && isBesideIcon(piece, box));
  return (hasOwnControls && findWithin(box, isExpander) !== undefined) || buttons.some(isExpander);
}

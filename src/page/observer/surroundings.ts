/** The part of the viewport in which an element's focus indicator may be drawn. */

import type { Surroundings } from "../../core/protocol/observer.ts";
import type { Rect } from "../../core/trace/node.ts";
import { builtin } from "./builtin.ts";
import { areaOf, overlap, rectOf, viewportRect } from "./geometry.ts";
import { labelsOf } from "./labels.ts";
import { edgeLookOf } from "./look.ts";

/** An indicator may be drawn this far outside its element, or on any ancestor up to this share of the viewport. */
const INDICATOR_MARGIN_PX = 24;
const INDICATOR_HOLDER_SHARE = 0.3;

const hasRing = ({ outlineStyle, boxShadow }: CSSStyleDeclaration): boolean =>
  outlineStyle !== "none" || boxShadow !== "none";

const hasEdge = (style: CSSStyleDeclaration): boolean => hasRing(style) || !/none|hidden/.test(style.borderStyle);

/** A card of any size may show the focus of its link: by its own edge, or by a box that the link stretches over it. */
function cardOf(element: Element, holders: readonly Element[]): Element | undefined {
  const isStretched = ["::before", "::after"]
    .map((pseudo) => getComputedStyle(element, pseudo))
    .some((style) => style.content !== "none" && style.position === "absolute" && hasEdge(style));
  const base = isStretched && element instanceof HTMLElement ? builtin(element, "offsetParent") : null;
  return holders.find((holder) => holder === base || hasEdge(getComputedStyle(holder)));
}

function areaRound(elements: readonly Element[]): Rect {
  const rects = elements.map(rectOf);
  const x = Math.min(...rects.map((rect) => rect.x)) - INDICATOR_MARGIN_PX;
  const y = Math.min(...rects.map((rect) => rect.y)) - INDICATOR_MARGIN_PX;
  const width = Math.max(...rects.map((rect) => rect.x + rect.width)) + INDICATOR_MARGIN_PX - x;
  const height = Math.max(...rects.map((rect) => rect.y + rect.height)) + INDICATOR_MARGIN_PX - y;
  return overlap({ x, y, width, height }, viewportRect());
}

/** The element's ancestors, innermost first. */
function holdersOf(element: Element): { small: Element[]; large: Element[] } {
  const holders: Element[] = [];
  for (let holder = builtin(element, "parentElement"); holder; holder = builtin(holder, "parentElement"))
    holders.push(holder);
  const firstLarge = holders.findIndex(
    (holder) => areaOf(rectOf(holder)) > INDICATOR_HOLDER_SHARE * areaOf(viewportRect()),
  );
  const large = firstLarge < 0 ? [] : holders.splice(firstLarge);
  return { small: holders, large };
}

/** The style of the element's large card and of what the element stretches over it. Nothing if it has no such card. */
export function cardLookOf(element: Element): string | undefined {
  const card = cardOf(element, holdersOf(element).large);
  return card && edgeLookOf(card) + edgeLookOf(element, ["::before", "::after"]);
}

export function surroundingsOf(element: Element): Surroundings {
  const { small, large } = holdersOf(element);
  const [near, card] = [[element, ...labelsOf(element), ...small], cardOf(element, large)];
  return { near: areaRound(near), card: card && areaRound([...near, card]) };
}

/** Tells a scroll that an action began from one that was under way: a ticker's, or the smooth scroll of an earlier Tab. */

import type { Rect } from "../../core/trace/node.ts";
import { deepTarget, flatContains } from "./flat-tree.ts";
import { rectOf, shareInside, viewportRect } from "./geometry.ts";

/** A scroller that has not moved for this long is at rest. */
const REST_MS = 500;
/** An element with less of itself in view has yet to be scrolled to. */
const IN_VIEW_SHARE = 0.5;

export class Scrolling {
  /** When each scroller last went on moving. Its first move after an action may be a jump, which is over at once. */
  readonly #movedAt = new WeakMap<EventTarget, number>();
  /** Whether each scroller that has moved since the last action was moving before it. */
  #wasMoving = new WeakMap<EventTarget, boolean>();
  #actionAt = 0;
  #key: { target: Element; rect: Rect } | undefined;

  noteAction(event: Event): void {
    const element = event.type === "keydown" ? deepTarget(event) : undefined;
    this.#key = element && { target: element, rect: rectOf(element) };
    this.#wasMoving = new WeakMap();
    this.#actionAt = performance.now();
  }

  /** Notes a move of the scroller, and says whether it was moving before the last action. */
  noteMove(scroller: EventTarget): boolean {
    const known = this.#wasMoving.get(scroller);
    if (known !== undefined) {
      this.#movedAt.set(scroller, performance.now());
      return known;
    }
    const wasMoving =
      this.#actionAt - (this.#movedAt.get(scroller) ?? -Infinity) < REST_MS || this.#fetchesFocus(scroller);
    this.#wasMoving.set(scroller, wasMoving);
    return wasMoving;
  }

  /** A smooth scroll to the focused element may not have moved yet when the next key comes. */
  #fetchesFocus(scroller: EventTarget): boolean {
    if (!this.#key || (scroller instanceof Element && !flatContains(scroller, this.#key.target))) return false;
    return shareInside(this.#key.rect, scroller instanceof Element ? rectOf(scroller) : viewportRect()) < IN_VIEW_SHARE;
  }
}

/** Finds a layer that blocks the page, by hit testing, whatever its markup. */
import { deepElementAt, flatClosest, flatContains } from "./flat-tree.ts";
import {
  alphaOf,
  areaOf,
  isFloating,
  isPainted,
  overlap,
  type Point,
  rectOf,
  samplePoints,
  viewportRect,
} from "./geometry.ts";
import { above, type Entry, findWithin, holds, type Mirror, within } from "./mirror.ts";
import { hasContent, isControlEntry, type Opening } from "./popups.ts";

export interface Backdrop {
  cover: Entry;
  /** What it presents: the cover itself when that holds it. Absent for a bare veil. */
  content?: Entry;
  /** It tints or blurs the page. A clear one only catches the click that dismisses a popup. */
  dims: boolean;
}

/** A scroll bar's width may be left over. */
const COVERED_SHARE = 0.95;
/** This many things of the page are tested for being behind the cover, and this many looked at to find them. */
const WITNESSES = 8;
const SEARCHED_ELEMENTS = 20_000;

export const coversViewport = (element: Element): boolean =>
  areaOf(overlap(rectOf(element), viewportRect())) >= COVERED_SHARE * areaOf(viewportRect());

const isCover = (element: Element): boolean =>
  !element.matches("html,body") && isFloating(element) && coversViewport(element);

const grid = (steps: number[]): Point[] =>
  steps.flatMap((down) => steps.map((across) => ({ x: innerWidth * across, y: innerHeight * down })));

function tints(element: Element): boolean {
  return [undefined, "::before", "::after"].some((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    if (pseudo && style.content === "none") return false;
    const paints =
      alphaOf(style.backgroundColor) > 0 || style.backdropFilter !== "none" || style.backgroundImage !== "none";
    return paints && Number(style.opacity) > 0;
  });
}

/** The box that lies over an empty cover. */
function contentOver(cover: Entry, mirror: Mirror, focus: Element | null): Entry | undefined {
  const points = [...(focus ? samplePoints(rectOf(focus)).slice(0, 1) : []), ...grid([0.5, 0.3, 0.12, 0.7, 0.9])];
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

/** An app's shell covers the viewport too, but has nothing behind it. */
function hidesPage(cover: Entry, content: Entry | undefined, root: Entry, anchor: Entry | undefined): boolean {
  const isOurs = (entry: Entry): boolean => holds(cover, entry) || (content !== undefined && holds(content, entry));
  const isBehind = (entry: Entry): boolean | undefined => {
    const [centre] = samplePoints(rectOf(entry.element));
    if (!centre || !isPainted(entry.element)) return undefined;
    const hit = deepElementAt(centre.x, centre.y);
    return flatContains(cover.element, hit) || (content !== undefined && flatContains(content.element, hit));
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

export class Backdrops {
  readonly #mirror: Mirror;
  readonly #blocking = new WeakMap<Entry, boolean>();

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
  }

  topmost({ appeared, anchor, focus }: Opening): Backdrop | undefined {
    const mirror = this.#mirror;
    // A drawer hides two corners of its backdrop, but never two that are opposite.
    for (const { x, y } of [
      { x: 4, y: innerHeight - 24 },
      { x: innerWidth - 24, y: 4 },
    ]) {
      const cover = mirror.entryOf(flatClosest(deepElementAt(x, y), isCover));
      if (!cover || !mirror.root || this.#blocking.get(cover) === false) continue;
      // Some libraries make the backdrop a sibling of the dialog inside a cover of their own.
      const outer = hasContent(cover)
        ? cover
        : above(cover.parent, (each) => isCover(each.element) && this.#isOverlay(each, anchor));
      const content = outer && hasContent(outer) ? outer : contentOver(cover, mirror, focus);
      // A part of the page that grows to fill the screen, as a player does, is no new layer.
      const hasGrown =
        !appeared.has(cover) && [cover, content].some((each) => each && flatContains(each.element, anchor));
      if (!this.#blocking.has(cover) && hasGrown) this.#blocking.set(cover, false);
      if (!this.#blocking.has(cover))
        this.#blocking.set(cover, hidesPage(cover, content, mirror.root, mirror.entryOf(anchor)));
      if (!this.#blocking.get(cover)) continue;
      const stack = [...document.elementsFromPoint(x, y), cover.element];
      const dims =
        stack.some((each) => (isCover(each) || flatContains(cover.element, each)) && tints(each)) ||
        findWithin(cover, ({ element }) => isCover(element) && tints(element), 4) !== undefined;
      return { cover, content, dims };
    }
    return undefined;
  }

  #isOverlay(entry: Entry, anchor: Element | null): boolean {
    const { root } = this.#mirror;
    return root !== undefined && hidesPage(entry, undefined, root, this.#mirror.entryOf(anchor));
  }
}

/** What an animation moves, and whether that is content or only a sign of work under way. */

import { LONG_MOTION_MS } from "../../../core/trace/conditions.ts";
import { matches } from "../builtin.ts";
import { flatChildren, flatClosest } from "../flat-tree.ts";
import { clipperOf, isPainted, rectOf } from "../geometry.ts";

/** A spinner, a status dot or a caret fits in a square of this size. */
const INDICATOR_PX = 72;
/** A bar that is no thicker than this shows progress, or the time that is left. */
const BAR_PX = 8;
/** A spinner or a placeholder repeats itself within this time. Decorations drift more slowly. */
const LONGEST_CYCLE_MS = 3_000;
export const PROGRESS_BARS = "progress,[role=progressbar]";
const INDICATORS = `${PROGRESS_BARS},[role=status],[aria-busy=true]`;
const PICTURES = "img,svg,video,canvas,iframe,object";
/** An animation of anything else, such as a colour, neither moves nor blinks. */
const MOVING_PROPERTY =
  /^(transform|translate|rotate|scale|left|right|top|bottom|margin|offsetDistance|visibility|opacity)/;

export interface Mover {
  element: Element;
  /** Absent for what plays, scrolls or is changed by a script. */
  effect?: KeyframeEffect;
}

/** Where the first or the last keyframe leaves a property out, it has the element's own value there. */
function varies(frames: ComputedKeyframe[], name: string): boolean {
  const given = frames.filter((frame) => name in frame);
  const isWhole = given[0]?.computedOffset === 0 && given.at(-1)?.computedOffset === 1;
  return !isWhole || new Set(given.map((frame) => frame[name])).size > 1;
}

function movingPropertiesOf(effect: KeyframeEffect): string[] {
  const frames = effect.getKeyframes();
  return [...new Set(frames.flatMap(Object.keys))].filter((name) => MOVING_PROPERTY.test(name) && varies(frames, name));
}

/** The delay before an animation is no motion. */
export function moverIfLong({ effect, playState, timeline }: Animation): Mover | undefined {
  if (playState !== "running" || timeline !== document.timeline || !(effect instanceof KeyframeEffect))
    return undefined;
  const isLong = Number(effect.getComputedTiming().activeDuration) > LONG_MOTION_MS;
  return effect.target && isLong && movingPropertiesOf(effect).length > 0
    ? { element: effect.target, effect }
    : undefined;
}

/** As it is laid out, since the box round a turning square grows and shrinks. */
function sidesOf({ element, effect }: Mover): number[] {
  const { width, height } = getComputedStyle(element, effect?.pseudoElement);
  const [sides, rect] = [[width, height].map(Number.parseFloat), rectOf(element)];
  return sides.some(Number.isNaN) ? [rect.width, rect.height] : sides;
}

const hasWithin = (element: Element, test: (each: Element) => boolean): boolean =>
  test(element) || flatChildren(element).some((child) => child instanceof Element && hasWithin(child, test));

const WORD = /[\p{L}\p{N}]/u;

/** A label that only a screen reader gets is not seen to move, and an icon font's glyph is no word. */
function showsWords({ element, effect }: Mover): boolean {
  if (effect?.pseudoElement)
    return /^".*[\p{L}\p{N}].*"$/u.test(getComputedStyle(element, effect.pseudoElement).content);
  const hasOwnWords = (each: Element): boolean =>
    flatChildren(each).some((child) => child instanceof Text && WORD.test(child.data)) && isPainted(each);
  return hasWithin(element, hasOwnWords);
}

const showsPicture = ({ element, effect }: Mover): boolean =>
  effect?.pseudoElement
    ? getComputedStyle(element, effect.pseudoElement).backgroundImage.includes("url(")
    : hasWithin(element, (each) => matches(each, PICTURES) || getComputedStyle(each).backgroundImage.includes("url("));

const isBlank = (mover: Mover): boolean => !showsWords(mover) && !showsPicture(mover);

/** It only turns, or dims and brightens without vanishing, or else it sweeps across a blank box. */
function staysInPlace(element: Element, effect: KeyframeEffect): boolean {
  const isStill = (name: string, value: string): boolean =>
    name === "opacity" ? Number(value) > 0 : name === "rotate" || /^(none|rotate\([^)]*\))$/.test(value);
  const frames = effect.getKeyframes();
  const isOnSpot = movingPropertiesOf(effect).every((name) =>
    frames.every((frame) => !(name in frame) || isStill(name, String(frame[name]))),
  );
  const track = effect.pseudoElement ? element : clipperOf(element);
  return isOnSpot || (track !== undefined && isBlank({ element: track }));
}

/** A spinner, a status dot, a bar, or the placeholder of what is loading. */
export function isIndicator(mover: Mover): boolean {
  const { element, effect } = mover;
  if (flatClosest(element, (each) => matches(each, INDICATORS))) return true;
  const sides = sidesOf(mover);
  if (Math.max(...sides) <= INDICATOR_PX)
    return !showsWords(mover) || (effect !== undefined && matches(element, "[aria-hidden=true]"));
  if (!isBlank(mover)) return false;
  if (Math.min(...sides) <= BAR_PX) return true;
  const isQuick = Number(effect?.getComputedTiming().duration) <= LONGEST_CYCLE_MS;
  return effect !== undefined && isQuick && staysInPlace(element, effect);
}

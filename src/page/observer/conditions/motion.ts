/** What moves or updates with no key pressed. */

import { LONG_MOTION_MS } from "../../../core/trace/conditions.ts";
import type { Measured } from "../../../core/trace/measured.ts";
import { ask, isBusy } from "../../hook/channel.ts";
import { matches } from "../builtin.ts";
import { isPainted, rectOf } from "../geometry.ts";
import { above, type Entry, holds, within } from "../mirror.ts";
import type { Observer } from "../observer.ts";
import { sleep } from "../settle.ts";

const LOOK_EVERY_MS = 250;
/** What changes less often than this is not seen to keep updating. */
const SLOWEST_UPDATE_MS = LONG_MOTION_MS / 2;
/** A spinner, a status dot or a caret fits in a square of this size. */
const INDICATOR_PX = 72;
const INDICATORS = "progress,[role=progressbar],[role=status],[aria-busy=true]";
/** An animation of anything else, such as a colour, neither moves nor blinks. */
const MOVING_PROPERTY =
  /^(transform|translate|rotate|scale|left|right|top|bottom|margin|offsetDistance|visibility|opacity)/;
const MOST_MOVING = 10;

function targetIfLong({ effect, playState, timeline }: Animation): Element | undefined {
  if (playState !== "running" || timeline !== document.timeline || !(effect instanceof KeyframeEffect))
    return undefined;
  const moves = effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => MOVING_PROPERTY.test(name)));
  return moves && Number(effect.getComputedTiming().endTime) > LONG_MOTION_MS
    ? (effect.target ?? undefined)
    : undefined;
}

/** The elements that a long animation, a video with no controls or a marquee keeps in motion. */
export function inLongMotion(scope: Entry, { mirror, activity }: Observer): Entry[] {
  const videos = [...document.querySelectorAll("video")].filter(
    ({ paused, controls, loop, duration }) => !paused && !controls && (loop || duration * 1000 > LONG_MOTION_MS),
  );
  const animated = activity.animations().flatMap((animation) => targetIfLong(animation) ?? []);
  return [...animated, ...videos, ...document.querySelectorAll("marquee")]
    .filter(isPainted)
    .flatMap((element) => mirror.nearest(element) ?? [])
    .filter((entry) => holds(scope, entry));
}

function isIndicator(entry: Entry): boolean {
  const { width, height } = rectOf(entry.element);
  const isSmall = Math.max(width, height) <= INDICATOR_PX && !entry.element.textContent?.trim();
  return isSmall || above(entry, ({ element }) => matches(element, INDICATORS)) !== undefined;
}

/** Its words and pictures, and where a script has moved it. */
function lookOf({ element }: Entry): string {
  if (!(element instanceof HTMLElement)) return "";
  const { transform, left, top } = element.style;
  // biome-ignore lint/performance/useDomNodeTextContent: only the text on show counts
  return [element.innerText, element.getAttribute("src"), transform, left, top].join();
}

/** Resolves to the elements that changed more than once, and were still doing so towards the end. */
async function watchUpdates(scope: Entry, { mirror }: Observer): Promise<Entry[]> {
  const touched = new Set<Entry>();
  const seen = new Map<Entry, { look: string; changes: number; atMs: number }>();
  const watcher = new MutationObserver((records) => {
    for (const { target, attributeName } of records) {
      const entry = mirror.nearest(target);
      // A slide that is shown or hidden changes the text of what holds it.
      for (const each of [entry, attributeName ? entry?.parent : undefined]) if (each) touched.add(each);
    }
  });
  const roots = [scope.element, ...[...within(scope)].flatMap(({ shadow }) => shadow ?? [])];
  for (const root of roots)
    watcher.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  const began = performance.now();
  for (let atMs = 0; atMs <= LONG_MOTION_MS; ) {
    await sleep(LOOK_EVERY_MS);
    atMs = performance.now() - began;
    for (const entry of touched) {
      const [look, last] = [lookOf(entry), seen.get(entry)];
      if (look !== last?.look) seen.set(entry, { look, changes: (last?.changes ?? 0) + 1, atMs });
    }
    touched.clear();
  }
  watcher.disconnect();
  const updating = [...seen].flatMap(([entry, { changes, atMs }]) =>
    changes > 1 && atMs > LONG_MOTION_MS - SLOWEST_UPDATE_MS && isPainted(entry.element) ? [entry] : [],
  );
  return updating.filter((outer) => !updating.some((inner) => inner !== outer && holds(outer, inner)));
}

export async function watchMotion(scope: Entry, observer: Observer): Promise<NonNullable<Measured["moving"]>> {
  const work = ask("work");
  const early = inLongMotion(scope, observer);
  const isQuiet = work && !isBusy(work) && !work.connected && (work.anyTimerIn ?? Infinity) > LONG_MOTION_MS;
  if (isQuiet && early.length === 0) return [];
  const updating = await watchUpdates(scope, observer);
  const moving = inLongMotion(scope, observer).filter((entry) => early.includes(entry));
  return [...new Set([...moving, ...updating])].slice(0, MOST_MOVING).map((entry) => ({
    node: observer.model.quote(entry),
    kind: isIndicator(entry) ? "indicator" : moving.includes(entry) ? "moves" : "updates",
  }));
}

/** What moves or updates with no key pressed. */

import { LONG_MOTION_MS } from "../../../core/trace/conditions.ts";
import type { Measured } from "../../../core/trace/measured.ts";
import { ask, isBusy } from "../../hook/channel.ts";
import { matches } from "../builtin.ts";
import { gapBetween, isPainted, rectOf } from "../geometry.ts";
import { type Entry, holds, within } from "../mirror.ts";
import type { Observer } from "../observer.ts";
import { sleep } from "../settle.ts";
import { isIndicator, type Mover, moverIfLong, PROGRESS_BARS } from "./movers.ts";

const LOOK_EVERY_MS = 250;
/** What changes less often than this is not seen to keep updating. */
const SLOWEST_UPDATE_MS = LONG_MOTION_MS / 2;
/** The figure or the caption of a progress bar is no further from it than this. */
const CAPTION_PX = 32;
const MOST_MOVING = 10;

/** What a long animation, a video with no controls or a marquee keeps in motion. */
export function inLongMotion(scope: Entry, observer: Observer): (Mover & { entry: Entry })[] {
  const { mirror, activity } = observer;
  const videos = observer
    .queryAll<HTMLVideoElement>("video")
    .filter(
      ({ paused, controls, loop, duration }) => !paused && !controls && (loop || duration * 1000 > LONG_MOTION_MS),
    );
  const animated = activity.animations().flatMap((animation) => moverIfLong(animation) ?? []);
  const playing = [...videos, ...observer.queryAll("marquee")].map((element) => ({ element }));
  return [...animated, ...playing].flatMap((mover) => {
    const entry = mirror.nearest(mover.element);
    return entry && holds(scope, entry) && isPainted(mover.element) ? [{ ...mover, entry }] : [];
  });
}

/** Its words and pictures, and where a script has moved it. */
function lookOf({ element }: Entry): string {
  if (!(element instanceof HTMLElement)) return "";
  const { transform, left, top } = element.style;
  // biome-ignore lint/performance/useDomNodeTextContent: only the text on show counts
  return [element.innerText, element.getAttribute("src"), transform, left, top].join();
}

interface Updates {
  /** The elements that changed more than once, and were still doing so towards the end. */
  updating: Entry[];
  /** The progress bars that advanced. */
  bars: Element[];
}

async function watchUpdates(scope: Entry, { mirror }: Observer): Promise<Updates> {
  const touched = new Set<Entry>();
  const bars = new Set<Element>();
  const seen = new Map<Entry, { look: string; changes: number; atMs: number }>();
  const watcher = new MutationObserver((records) => {
    for (const { target, attributeName } of records) {
      const entry = mirror.nearest(target);
      if (entry && attributeName && matches(entry.element, PROGRESS_BARS)) bars.add(entry.element);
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
  const isInnermost = (outer: Entry): boolean => !updating.some((inner) => inner !== outer && holds(outer, inner));
  return { updating: updating.filter(isInnermost), bars: [...bars] };
}

export async function watchMotion(scope: Entry, observer: Observer): Promise<NonNullable<Measured["moving"]>> {
  const work = ask("work");
  const early = inLongMotion(scope, observer);
  const isQuiet = work && !isBusy(work) && !work.connected && (work.anyTimerIn ?? Infinity) > LONG_MOTION_MS;
  if (isQuiet && early.length === 0) return [];
  const { updating, bars } = await watchUpdates(scope, observer);
  const isCaption = (element: Element): boolean =>
    bars.some((bar) => gapBetween(rectOf(bar), rectOf(element)) <= CAPTION_PX);
  const moving = inLongMotion(scope, observer).filter(({ entry }) => early.some((each) => each.entry === entry));
  const found = [
    ...moving.map((mover) => ({ entry: mover.entry, kind: isIndicator(mover) ? "indicator" : "moves" }) as const),
    ...updating.map((entry) => {
      const { element } = entry;
      return { entry, kind: isIndicator({ element }) || isCaption(element) ? "indicator" : "updates" } as const;
    }),
  ];
  // Content comes first, so that neither its own spinner nor a page of placeholders stands in for it.
  return found
    .sort((a, b) => Number(a.kind === "indicator") - Number(b.kind === "indicator"))
    .filter(({ entry }, at) => found.findIndex((each) => each.entry === entry) === at)
    .slice(0, MOST_MOVING)
    .map(({ entry, kind }) => ({ node: observer.model.quote(entry), kind }));
}

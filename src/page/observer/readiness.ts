/** How far a document is with its start-up, and what it does when left alone. The engine decides how long to wait. */

import type { LoadQuestion, LoadState } from "../../core/protocol/load.ts";
import { ask, isBusy } from "../hook/channel.ts";
import { coversViewport } from "./backdrop.ts";
import { builtin, matches } from "./builtin.ts";
import { coverOf } from "./cover.ts";
import { allRoots, flatClosest, flatContains, shadowOf } from "./flat-tree.ts";
import { areaOf, isPainted, overlap, rectOf } from "./geometry.ts";
import { matchesAria } from "./internals.ts";
import { elementOf } from "./mutations.ts";
import { writtenText } from "./name.ts";
import { AROUND_MAIN, MAIN } from "./regions.ts";
import { isFocusable, isTabbable, NATIVE_STOPS } from "./role.ts";
import { type Activity, finishTransitions, settle, sleep } from "./settle.ts";

/** Timers due this soon after the page has rendered are part of its start-up. */
const START_UP_TIMERS_MS = 150;
/** A timer that is due later than this does not bring the page's content. */
const LATEST_TIMER_MS = 8_000;
/** A page that never stopped changing in an earlier load gets this long in place of the full settle. */
const NEVER_RESTS_MS = 200;
const SURVEYED_ELEMENTS = 20_000;
/** A skip link and a closed menu may come before the first control that is on show. */
const FIRST_CONTROLS = 20;
/** A heading and a line of status are shorter than this. */
const EMPTY_CHARACTERS = 150;
/** Smaller things that move for ever are carets and status dots. */
const SMALLEST_SPINNER_PX = 12;
/** Up to four words and an ellipsis, in any language: "Loading…", "Wird geladen ...". */
const WAITING_TEXT = /^[\p{L}\p{M}]+(,? [\p{L}\p{M}'’]+){0,3} ?(…|\.\.\.)$/u;
/** With the white space round it. */
const LONGEST_WAITING_TEXT = 120;
const IDLE_WATCH_MS = 1_000;
const REPEAT_WATCH_MS = 2_000;
/** A larger region that changes by itself is content arriving, not a clock or a carousel. */
const SELF_UPDATING_ELEMENTS = 150;

/** The elements that have a box. */
function renderedElements(roots: ParentNode[]): Element[] {
  const rendered: Element[] = [];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      if (builtin(element, "checkVisibility").call(element, { visibilityProperty: true })) rendered.push(element);
      if (rendered.length >= SURVEYED_ELEMENTS) return rendered;
    }
  }
  return rendered;
}

function hasRendered(elements: Element[]): boolean {
  const shows = (element: Element): boolean =>
    matches(element, "a,button,input,select,textarea,img,svg,canvas,iframe,embed,video,audio,[tabindex],[role]");
  const root = document.body ?? document.documentElement;
  return root !== null && (elements.some(shows) || writtenText(root) !== "" || elements.some(shadowOf));
}

/** An opaque screen with nothing to operate lies over the page. */
function isBehindSplash(controls: Element[]): boolean {
  const control = controls.slice(0, FIRST_CONTROLS).find(isPainted);
  const cover = control && coverOf(control);
  return cover ? coversViewport(cover) && !cover.querySelector(NATIVE_STOPS) : false;
}

/** A scripted select draws its "Search…" over its field. */
function isPlaceholder(element: Element): boolean {
  const fields = builtin(element, "parentElement")?.querySelectorAll("input,textarea") ?? [];
  return [...fields].some((field) => areaOf(overlap(rectOf(field), rectOf(element))) > 0);
}

function saysLoading(element: Element): boolean {
  if (matchesAria(element, "[aria-busy=true],progress:indeterminate,[role=progressbar]:not([aria-valuenow])"))
    return true;
  const text = builtin<Node, "lastChild">(element, "lastChild");
  const words = text instanceof Text && text.length < LONGEST_WAITING_TEXT ? text.data.trim() : "";
  if (!WAITING_TEXT.test(words)) return false;
  // A control such as "Save as…" ends in an ellipsis too.
  const isControl = flatClosest(element, isTabbable) || getComputedStyle(element).cursor === "pointer";
  return !isControl && !isPlaceholder(element);
}

function isSpinner({ effect, playState }: Animation): boolean {
  const target = effect instanceof KeyframeEffect && effect.getTiming().iterations === Infinity && effect.target;
  if (!target || playState !== "running") return false;
  const { width, height } = rectOf(target);
  return Math.min(width, height) >= SMALLEST_SPINNER_PX && isPainted(target);
}

function isEmpty(elements: Element[], controls: Element[]): boolean {
  const main = elements.find((element) => matchesAria(element, MAIN));
  const isContent = (element: Element): boolean =>
    main
      ? element !== main && flatContains(main, element)
      : !flatClosest(element, (each) => matchesAria(each, `header,footer,${AROUND_MAIN}`));
  const root = main ?? document.body;
  return !controls.some(isContent) && (root ? writtenText(root).length : 0) < EMPTY_CHARACTERS;
}

/** Resolves to whether the document came to rest. */
export function settleStartUp(activity: Activity, earlier: LoadQuestion["earlier"]): Promise<boolean> {
  // The first load has shown how the page's entrance ends, so later ones skip to there.
  if (earlier) finishTransitions(activity);
  return settle({ reach: "page", hurry: false }, activity, 0, {
    // Until the first key, the hook takes the load for the action.
    timers: performance.now() + START_UP_TIMERS_MS,
    cap: earlier?.neverRests ? NEVER_RESTS_MS : undefined,
    ignoresRequests: true,
  });
}

export async function readLoadState({ selector, earlier }: LoadQuestion, activity: Activity): Promise<LoadState> {
  const rested = await settleStartUp(activity, earlier);
  const work = ask("failures");
  const roots = allRoots();
  const elements = renderedElements(roots);
  const controls = elements.filter(isFocusable);
  const animations = roots.flatMap((root) => root.getAnimations());
  const willEnd = ({ effect, playState }: Animation): boolean =>
    playState === "running" && Number(effect?.getComputedTiming().endTime) < LATEST_TIMER_MS;
  const isReady = selector ? roots.some((root) => root.querySelector(selector)) : hasRendered(elements);
  return {
    readiness: isReady ? "ready" : selector ? "unmet" : "blank",
    rested,
    controls: controls.length,
    isEmpty: isEmpty(elements, controls),
    showsLoading:
      animations.some(isSpinner) ||
      elements.some((element) => saysLoading(element) && isPainted(element)) ||
      isBehindSplash(controls),
    requests: work?.ownRequests ?? 0,
    answered: work?.answered ?? 0,
    connected: work?.connected === true,
    scheduled:
      isBusy(work) || work?.untracked || (work?.anyTimerIn ?? Infinity) < LATEST_TIMER_MS || animations.some(willEnd),
    failures: work?.failures ?? [],
  };
}

/** It is no large part of the page, counted through the shadow roots in it. */
function isSmall(region: Element): boolean {
  const parts = [region];
  for (const part of parts) {
    for (const root of [part, shadowOf(part)]) for (const child of root?.children ?? []) parts.push(child);
    const isPagePart = matches(part, part === region ? "html,body,main,form" : "main,form,h1");
    if (isPagePart || parts.length > SELF_UPDATING_ELEMENTS + 1) return false;
  }
  return true;
}

/** The small elements that change from now until `isOver`, or until the time is up. */
async function watchChanges(ms: number, isOver?: (changed: Set<Element>) => boolean): Promise<Set<Element>> {
  const changed = new Set<Element>();
  const { promise: over, resolve } = Promise.withResolvers<void>();
  const observer = new MutationObserver((records) => {
    for (const element of records.flatMap((record) => elementOf(record) ?? [])) changed.add(element);
    if (isOver?.(changed)) resolve();
  });
  for (const root of allRoots())
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  await Promise.race([sleep(ms), over]);
  observer.disconnect();
  return new Set([...changed].filter((element) => element.isConnected && isSmall(element)));
}

/** The page has nothing under way or scheduled for this long. */
function staysStill(ms: number): boolean {
  const work = ask("work");
  return !!work && !isBusy(work) && !work.connected && !work.late && (work.anyTimerIn ?? Infinity) > ms;
}

/** Those of the first that have changed again. Slides and rows take turns, so a sibling that joins in counts too. */
function recurring(first: Set<Element>, later: Set<Element>): Element[] {
  const parents = new Set([...later.difference(first)].map(({ parentNode }) => parentNode));
  return [...first].filter((each) => later.has(each) || parents.has(each.parentNode));
}

/**
 * The elements that change within a second with no key pressed, and then change again. The others were only late to be
 * rendered. A page with nothing scheduled is not watched.
 */
export async function findSelfUpdating(): Promise<Element[] | undefined> {
  if (staysStill(IDLE_WATCH_MS)) return undefined;
  const messages = ask("work")?.messages;
  const first = await watchChanges(IDLE_WATCH_MS);
  // A message may have made the changes, and the next may come at any time.
  if (first.size === 0 || ask("work")?.messages !== messages) return [...first];
  if (staysStill(REPEAT_WATCH_MS)) return [];
  return recurring(
    first,
    await watchChanges(REPEAT_WATCH_MS, (later) => recurring(first, later).length === first.size),
  );
}

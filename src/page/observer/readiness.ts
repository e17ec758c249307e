/** When a page that has loaded is ready for its first key, and what it does when left alone. */

import type { Readiness } from "../../core/protocol/observer.ts";
import { ask } from "../hook/channel.ts";
import { coversViewport } from "./backdrop.ts";
import { matches } from "./builtin.ts";
import { coverOf } from "./cover.ts";
import { shadowOf } from "./flat-tree.ts";
import { isPainted } from "./geometry.ts";
import { elementOf } from "./mutations.ts";
import { writtenText } from "./name.ts";
import { NATIVE_STOPS } from "./role.ts";
import { type Activity, settle, sleep } from "./settle.ts";

const POLL_MS = 25;
/** An app that has shown nothing and has nothing under way for this long is not going to. */
const BLANK_MS = 2_500;
/** Start-up work (timers, requests, late rendering) is waited for this long at most. */
const START_UP_MS = 3_000;
/** Timers due this soon after the page has rendered are part of its start-up. */
const START_UP_TIMERS_MS = 150;
/** A skip link and a closed menu may come before the first control that is on show. */
const FIRST_CONTROLS = 20;
const IDLE_WATCH_MS = 1_000;
/** A larger region that changes by itself is content arriving, not a clock or a carousel. */
const SELF_UPDATING_ELEMENTS = 150;

function hasRendered(): boolean {
  const root = document.body ?? document.documentElement;
  if (!root) return false;
  if (writtenText(root) !== "") return true;
  const shows = (element: Element): boolean =>
    matches(element, "a,button,input,select,textarea,img,svg,canvas,iframe,embed,video,audio,[tabindex],[role]") ||
    shadowOf(element) !== null;
  return [...root.querySelectorAll("*")].some((element) => shows(element) && element.checkVisibility());
}

/** An opaque screen with nothing to operate lies over the page, which has yet to take it away. */
function isBehindSplash(): boolean {
  const work = ask("work");
  const isAtWork = work?.busy || (work?.anyTimerIn ?? Infinity) < START_UP_MS || document.getAnimations().length > 0;
  const controls = isAtWork ? [...document.querySelectorAll(NATIVE_STOPS)].slice(0, FIRST_CONTROLS) : [];
  const control = controls.find(isPainted);
  const cover = control && coverOf(control);
  return cover ? coversViewport(cover) && !cover.querySelector(NATIVE_STOPS) : false;
}

export async function awaitReadiness(
  selector: string | undefined,
  timeoutMs: number,
  activity: Activity,
): Promise<Readiness> {
  const began = performance.now();
  const elapsed = (): number => performance.now() - began;
  while (selector ? !document.querySelector(selector) : !hasRendered()) {
    const hopeless = !selector && elapsed() > BLANK_MS && !ask("work")?.busy;
    if (hopeless || elapsed() > timeoutMs) return selector ? "unmet" : "blank";
    await sleep(POLL_MS);
  }
  const rendered = elapsed();
  while (isBehindSplash() && elapsed() - rendered < START_UP_MS) await sleep(POLL_MS);
  // Until the first key, the hook takes the load for the action.
  const timers = performance.now() + START_UP_TIMERS_MS;
  while (!(await settle({ reach: "page", hurry: false }, activity, 0, { timers })) && ask("work")?.ownRequests) {
    if (elapsed() - rendered > START_UP_MS) break;
  }
  return "ready";
}

/** The elements that change within a second with no key pressed. A page with nothing scheduled is not waited for. */
export async function findSelfUpdating(): Promise<Element[]> {
  const work = ask("work");
  if (work && !work.busy && !work.connected && !work.late && (work.anyTimerIn ?? Infinity) > IDLE_WATCH_MS) return [];
  const changed = new Set<Element | null>();
  const observer = new MutationObserver((records) => {
    for (const record of records) changed.add(elementOf(record));
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  await sleep(IDLE_WATCH_MS);
  observer.disconnect();
  const isSmall = (element: Element): boolean =>
    element.getElementsByTagName("*").length <= SELF_UPDATING_ELEMENTS &&
    !matches(element, "html,body,main,form") &&
    !element.querySelector("main,form,h1");
  return [...changed].filter((element): element is Element => element?.isConnected === true && isSmall(element));
}

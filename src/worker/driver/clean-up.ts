/** What a run owes a tab that it sent input to. All of it can be paid without the debugger, and by another worker. */

import browser from "webextension-polyfill";
import { PAGE_GUARD_KEY, type PageGuard } from "../../core/guard/page-rules.ts";
import { noteGone, settlesWithin } from "../../engine/driver/waiting.ts";

export interface CleanUp {
  tabId: number;
  /** Where to take the tab. Absent when its document is to stay. */
  url?: string;
}

const KEY_PREFIX = "clean-up:";
/** A page that does not run our script in this time is hung, and the rest must go on without it. */
const SCRIPT_WAIT_MS = 1_000;

export const rememberCleanUp = (cleanUp: CleanUp): Promise<void> =>
  browser.storage.session.set({ [KEY_PREFIX + cleanUp.tabId]: cleanUp });

export const forgetCleanUp = (tabId: number): Promise<void> => browser.storage.session.remove(KEY_PREFIX + tabId);

/** Runs in the page. Going to the URL would add to the user's history each time, or with a hash only scroll. */
function rewindInPage(url: string): boolean {
  const { origin, hash } = new URL(url);
  if (origin !== location.origin || !/^(https?|file):/.test(location.href)) return false;
  if (location.protocol === "file:" && new URL(url).pathname !== location.pathname) return false;
  history.replaceState(null, "", url);
  // A reload keeps the scroll position, and the last key's smooth scroll may still be under way.
  const scrollToStart = (): void => {
    scrollTo({ top: 0, left: 0, behavior: "instant" });
    if (hash) document.getElementById(hash.slice(1))?.scrollIntoView({ behavior: "instant" });
  };
  scrollToStart();
  addEventListener("scroll", scrollToStart);
  return true;
}

/** Readies the document to be discarded. Resolves to whether a reload will now give a fresh load of `url`. */
export async function prepareToLeave(tabId: number, url: string): Promise<boolean> {
  const rewound = await browser.scripting
    .executeScript({ target: { tabId }, injectImmediately: true, func: rewindInPage, args: [url] })
    .catch(noteGone);
  return Boolean(rewound?.[0]?.result);
}

/**
 * Runs in the page. With no debugger to answer it, a prompt would keep alive a document that must be discarded. A
 * listener of ours from the start would do, but the browser waits for a hung page that has one.
 */
function silenceUnloadPrompt(): void {
  window.onbeforeunload = null;
  BeforeUnloadEvent.prototype.preventDefault = () => undefined;
  addEventListener("beforeunload", (event) => Object.assign(event, { returnValue: "" }));
}

async function callPageGuards(tabId: number, method: "lift" | "discardCopy"): Promise<void> {
  const called = browser.scripting.executeScript({
    target: { tabId, allFrames: true },
    world: "MAIN",
    injectImmediately: true,
    func: (key: string, name: typeof method) => (Reflect.get(globalThis, key) as PageGuard | undefined)?.[name](false),
    args: [PAGE_GUARD_KEY, method],
  });
  await settlesWithin(SCRIPT_WAIT_MS, called);
}

export async function cleanUpWithoutDebugger({ tabId, url }: CleanUp): Promise<void> {
  await callPageGuards(tabId, url === undefined ? "lift" : "discardCopy");
  if (url === undefined) return;
  const silenced = browser.scripting
    .executeScript({ target: { tabId }, world: "MAIN", injectImmediately: true, func: silenceUnloadPrompt })
    .catch(noteGone);
  const prepared = silenced.then(() => prepareToLeave(tabId, url));
  const canReload = (await settlesWithin(SCRIPT_WAIT_MS, prepared)) ? await prepared : url.includes("#");
  await (canReload ? browser.tabs.reload(tabId) : browser.tabs.update(tabId, { url })).catch(noteGone);
}

/** Sets free the tabs that a worker held when it was stopped. */
export async function cleanUpAbandonedTabs(): Promise<void> {
  const owed = Object.entries((await browser.storage.session.get(null)) as Record<string, CleanUp>);
  for (const [, cleanUp] of owed.filter(([key]) => key.startsWith(KEY_PREFIX))) {
    await cleanUpWithoutDebugger(cleanUp);
    await chrome.debugger.detach({ tabId: cleanUp.tabId }).catch(noteGone);
    await forgetCleanUp(cleanUp.tabId);
  }
}

/** What a run owes a tab that it sent input to. All of it can be paid without the debugger, and by another worker. */
import { noteGone } from "./debugger-session.ts";
import { PAGE_GUARD_KEY, type PageGuard } from "./guards/page-rules.ts";
import { restoreStorage, type StorageUndo } from "./guards/web-storage.ts";
import { settlesWithin } from "./waiting.ts";

export interface CleanUp {
  tabId: number;
  /** Where to take the tab. Absent when its document is to stay. */
  url?: string;
  storage?: StorageUndo;
}

const KEY_PREFIX = "clean-up:";
/** A page that does not run our script in this time is hung, and the rest must go on without it. */
const SCRIPT_WAIT_MS = 1_000;

/** Session storage is in memory only, which matters: the page's storage may hold its tokens. */
export const rememberCleanUp = (cleanUp: CleanUp): Promise<void> =>
  chrome.storage.session.set({ [KEY_PREFIX + cleanUp.tabId]: cleanUp }).catch(() => {
    const { storage: _tooLarge, ...rest } = cleanUp;
    return chrome.storage.session.set({ [KEY_PREFIX + cleanUp.tabId]: rest });
  });

export const forgetCleanUp = (tabId: number): Promise<void> => chrome.storage.session.remove(KEY_PREFIX + tabId);

/** Runs in the page. Makes the next load take the place of this entry in the history, and begin at the top. */
function rewindInPage(url: string): boolean {
  const { origin, hash } = new URL(url);
  if (origin !== location.origin || !/^(https?|file):/.test(location.href)) return false;
  if (location.protocol === "file:" && new URL(url).pathname !== location.pathname) return false;
  history.replaceState(null, "", url);
  scrollTo({ top: 0, left: 0, behavior: "instant" });
  document.getElementById(hash.slice(1))?.scrollIntoView({ behavior: "instant" });
  return true;
}

/** Readies the document to be discarded. Resolves to whether it must be reloaded: going to a hash would only scroll. */
export async function prepareToLeave(tabId: number, url: string, storage: StorageUndo | undefined): Promise<boolean> {
  const [rewound] = await Promise.all([
    chrome.scripting
      .executeScript({ target: { tabId }, injectImmediately: true, func: rewindInPage, args: [url] })
      .catch(noteGone),
    storage && restoreStorage(tabId, storage, true),
  ]);
  return Boolean(rewound?.[0]?.result) && url.includes("#");
}

async function liftPageGuards(tabId: number): Promise<void> {
  await chrome.scripting
    .executeScript({
      target: { tabId, allFrames: true },
      world: "MAIN",
      injectImmediately: true,
      func: (key: string) => (Reflect.get(globalThis, Symbol.for(key)) as PageGuard | undefined)?.setRules(null),
      args: [PAGE_GUARD_KEY],
    })
    .catch(noteGone);
}

export async function cleanUpWithoutDebugger({ tabId, url, storage }: CleanUp): Promise<void> {
  if (url === undefined) {
    await settlesWithin(
      SCRIPT_WAIT_MS,
      Promise.all([liftPageGuards(tabId), storage && restoreStorage(tabId, storage, false)]),
    );
    return;
  }
  const prepared = prepareToLeave(tabId, url, storage);
  const mustReload = (await settlesWithin(SCRIPT_WAIT_MS, prepared)) ? await prepared : url.includes("#");
  await (mustReload ? chrome.tabs.reload(tabId) : chrome.tabs.update(tabId, { url })).catch(noteGone);
}

/** Sets free the tabs that a worker held when it was stopped. */
export async function cleanUpAbandonedTabs(): Promise<void> {
  const owed = Object.entries(await chrome.storage.session.get<Record<string, CleanUp>>(null));
  for (const [, cleanUp] of owed.filter(([key]) => key.startsWith(KEY_PREFIX))) {
    await cleanUpWithoutDebugger(cleanUp);
    await chrome.debugger.detach({ tabId: cleanUp.tabId }).catch(noteGone);
    await forgetCleanUp(cleanUp.tabId);
  }
}

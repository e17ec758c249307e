import { EventEmitter, once } from "node:events";
import type { Page } from "@playwright/test";
import type { Outcome, PageEvent, TabOptions } from "./options.ts";
import { type OpenTab, watchTab } from "./tab-runs.ts";

/** For input that the watch never hears of, such as a lone modifier or a key in a native popup. */
const SETTLE_LIMIT_MS = 5_000;

type Method = (...args: never[]) => Promise<unknown>;

/** Replaces a method of this one object with one that runs it through `around`. */
function wrap<K extends string>(
  owner: Record<K, Method>,
  name: K,
  around: (call: () => Promise<unknown>) => Promise<unknown>,
): void {
  const original = owner[name].bind(owner);
  owner[name] = (...args) => around(() => original(...args));
}

/**
 * Watches from the test's first `page.goto` on. A script's next key comes before the page has answered the last, which
 * would leave every verdict open, so each input waits for its step to settle, and for the patient wait if it looks wrong.
 * Gives the function that ends the watch.
 */
export function watchTest(
  page: Page,
  tabOf: () => Promise<OpenTab>,
  options: TabOptions,
): () => Promise<Outcome | undefined> {
  const heard = new EventEmitter();
  let stop: (() => Promise<Outcome>) | undefined;
  let suspect = false;

  function onEvent(event: PageEvent): void {
    options.onEvent?.(event);
    if (event.type === "step" && (suspect || event.entry.action === "load")) heard.emit("ready");
    if (event.type === "step") suspect = false;
    if (event.type === "settled") suspect = event.suspect;
    if (event.type === "settled" && !suspect) heard.emit("ready");
  }

  async function paced<T>(act: () => Promise<T>): Promise<T> {
    const limit = new AbortController();
    const ready = once(heard, "ready", { signal: limit.signal }).catch(() => "not heard");
    let timer: NodeJS.Timeout | undefined;
    try {
      const result = await act();
      timer = setTimeout(() => limit.abort(), SETTLE_LIMIT_MS);
      await ready;
      return result;
    } finally {
      clearTimeout(timer);
      limit.abort();
    }
  }

  wrap(page, "goto", async (goto) => {
    const response = await goto();
    if (!stop && page.url() !== "about:blank")
      stop = await paced(async () => watchTab(await tabOf(), { ...options, onEvent }));
    return response;
  });
  const whileWatching = (act: () => Promise<unknown>): Promise<unknown> => (stop ? paced(act) : act());
  for (const name of ["press", "type"] as const) wrap(page.keyboard, name, whileWatching);
  // The page's and its locators' methods go through these.
  for (const name of ["press", "type", "click"] as const) wrap(page.mainFrame(), name, whileWatching);
  return async () => stop?.();
}

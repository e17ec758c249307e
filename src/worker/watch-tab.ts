import browser from "webextension-polyfill";
import type { RunContext } from "../engine/driver/context.ts";
import { noteGone } from "../engine/driver/waiting.ts";
import { Watch } from "../engine/watch/watch.ts";
import { siteOf } from "../extension/preferences.ts";
import { loadPreferences } from "../extension/stored-preferences.ts";

async function redactedIn(tabId: number): Promise<string[]> {
  const tab = await browser.tabs.get(tabId).catch(noteGone);
  return (await loadPreferences(siteOf(tab?.url ?? ""))).settings.redact;
}

/** Judges a person's own keys until the run is stopped. After a worker restart, `context.result` is the stored one. */
export async function watchTab(context: RunContext): Promise<void> {
  const { signal, tabId } = context;
  // The next document may have finished loading before we hear that the last one has gone.
  const watch: Watch = new Watch(
    context,
    () => redactedIn(tabId),
    async () => {
      if ((await browser.tabs.get(tabId).catch(noteGone))?.status === "complete") watch.enterPage();
    },
  );
  const onUpdated = (id: number, { status }: { status?: string }): void => {
    if (id === tabId && status === "complete") watch.enterPage();
  };
  browser.tabs.onUpdated.addListener(onUpdated);
  watch.enterPage();
  if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
  browser.tabs.onUpdated.removeListener(onUpdated);
  await watch.finish();
}

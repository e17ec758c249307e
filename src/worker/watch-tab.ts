import browser from "webextension-polyfill";
import type { RunContext } from "../engine/driver/context.ts";
import { noteGone } from "../engine/driver/waiting.ts";
import { type Selectors, Watch } from "../engine/watch/watch.ts";
import { siteOf } from "../extension/preferences.ts";
import { loadPreferences } from "../extension/stored-preferences.ts";

/** A site's own scope is left behind with it. Selectors that a program gave, and all that redact, hold on every site. */
function followSelectors({ tabId, url, settings }: RunContext): () => Promise<Selectors> {
  const atStart = loadPreferences(siteOf(url));
  return async () => {
    const site = siteOf((await browser.tabs.get(tabId).catch(noteGone))?.url ?? "");
    const [{ settings: first }, { settings: here }] = await Promise.all([atStart, loadPreferences(site)]);
    const scope = (key: "include" | "exclude"): string[] =>
      site === siteOf(url)
        ? settings[key]
        : [...settings[key].filter((each) => !first[key].includes(each)), ...here[key]];
    return { include: scope("include"), exclude: scope("exclude"), redact: [...settings.redact, ...here.redact] };
  };
}

/** Judges a person's own keys until the run is stopped. After a worker restart, `context.result` is the stored one. */
export async function watchTab(context: RunContext): Promise<void> {
  const { signal, tabId } = context;
  // The next document may have finished loading before we hear that the last one has gone.
  const watch: Watch = new Watch(context, followSelectors(context), async () => {
    if ((await browser.tabs.get(tabId).catch(noteGone))?.status === "complete") watch.enterPage();
  });
  const onUpdated = (id: number, { status }: { status?: string }): void => {
    if (id === tabId && status === "complete") watch.enterPage();
  };
  browser.tabs.onUpdated.addListener(onUpdated);
  watch.enterPage();
  if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
  browser.tabs.onUpdated.removeListener(onUpdated);
  await watch.finish();
}

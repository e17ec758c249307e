/** Starting Explore, and going on with a run that did not finish. Both reload the page, so both may ask first. */
import browser from "webextension-polyfill";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { exploreSettings, siteOf } from "../../../extension/preferences.ts";
import { ExploreDialog, type ExplorePlace } from "../dialogs/explore-dialog.tsx";
import { findUnsavedWork, isClosedToExtensions } from "../page/unsaved-work.ts";
import { currentPreferences } from "../state/preferences.ts";
import { duplicateTabId } from "../state/records.ts";
import { openDialog } from "../state/shown.ts";
import { pageUrl, site, tabId } from "../state/tab.ts";
import { canPressKeys, drive, resumeRun } from "./runs.ts";

const INTRODUCED = "exploreIntroduced";

/** The duplicate stays behind this tab, whose panel shows the run. */
async function duplicateTab(): Promise<number | undefined> {
  duplicateTabId.value = (await browser.tabs.duplicate(tabId.value)).id;
  await browser.tabs.update(tabId.value, { active: true });
  return duplicateTabId.value;
}

/** At the end of a run in this tab. A duplicate that the user has gone to is theirs. */
export async function closeDuplicate(id: number): Promise<void> {
  if (id === duplicateTabId.value && !(await browser.tabs.get(id)).active) await browser.tabs.remove(id);
}

async function exploreIn(place: ExplorePlace): Promise<void> {
  const settings = exploreSettings(await currentPreferences());
  const task = { kind: "explore" } as const;
  if (place === "duplicate") {
    await drive({ task, settings: { ...settings, fromHere: false }, url: pageUrl.value, tabId: await duplicateTab() });
  } else await drive({ task, settings: { ...settings, fromHere: place === "from-here" } });
  await browser.storage.local.set({ [INTRODUCED]: true });
}

/** Asks first, the first time and whenever a reload might lose something. */
export async function explore(): Promise<void> {
  const { settings } = await currentPreferences();
  const place = settings.fromHere ? "from-here" : "reload";
  // Where there can be no run, there is nothing to ask: the worker says why.
  if (!canPressKeys() || (await isClosedToExtensions())) return exploreIn(place);
  const introduced = Boolean((await browser.storage.local.get(INTRODUCED))[INTRODUCED]);
  const unsaved = settings.fromHere ? undefined : await findUnsavedWork();
  if (introduced && !unsaved) return exploreIn(place);
  openDialog(<ExploreDialog introduced={introduced} unsaved={unsaved} usual={place} onExplore={exploreIn} />);
}

export async function resume(run: RunRecord): Promise<void> {
  const { url } = run.result;
  if (run.kind === "watch") return resumeRun(run);
  if (run.settings.fromHere) {
    // It would press keys on whatever is open, within the fences of another site.
    if (siteOf(url) !== site.value) throw new Error(`This run does not load its page. Go to ${url} first.`);
    return resumeRun(run);
  }
  const unsaved = await findUnsavedWork();
  if (!unsaved) return resumeRun(run);
  const resumeIn = async (place: ExplorePlace): Promise<void> =>
    resumeRun(run, place === "duplicate" ? await duplicateTab() : undefined);
  openDialog(<ExploreDialog introduced resuming unsaved={unsaved} usual="reload" onExplore={resumeIn} />);
}

import browser from "webextension-polyfill";
import { ExploreDialog, type ExplorePlace } from "../dialogs/explore-dialog.tsx";
import { findUnsavedWork } from "../page/unsaved-work.ts";
import { currentPreferences } from "../state/preferences.ts";
import { duplicateTabId } from "../state/records.ts";
import { openDialog } from "../state/shown.ts";
import { pageUrl, tabId } from "../state/tab.ts";
import { canPressKeys, drive } from "./runs.ts";

const INTRODUCED = "exploreIntroduced";

async function exploreIn(place: ExplorePlace): Promise<void> {
  const { settings } = await currentPreferences();
  const task = { kind: "explore" } as const;
  if (place === "duplicate") {
    duplicateTabId.value = (await browser.tabs.duplicate(tabId.value)).id;
    await drive({ task, settings, tabId: duplicateTabId.value, url: pageUrl.value });
  } else await drive({ task, settings: { ...settings, fromHere: place === "from-here" } });
  await browser.storage.local.set({ [INTRODUCED]: true });
}

/** Asks first, the first time and whenever a reload might lose something. */
export async function explore(): Promise<void> {
  const { settings } = await currentPreferences();
  const place = settings.fromHere ? "from-here" : "reload";
  // Where there can be no run, there is nothing to ask: the worker says why.
  if (!pageUrl.value || !canPressKeys()) return exploreIn(place);
  const introduced = Boolean((await browser.storage.local.get(INTRODUCED))[INTRODUCED]);
  const unsaved = settings.fromHere ? undefined : await findUnsavedWork();
  if (introduced && !unsaved) return exploreIn(place);
  openDialog(<ExploreDialog introduced={introduced} unsaved={unsaved} usual={place} onExplore={exploreIn} />);
}

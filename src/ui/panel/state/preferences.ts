/** What the user chose for the site that the tab is on. */
import { effect, signal } from "@preact/signals";
import browser from "webextension-polyfill";
import { DEFAULT_PREFERENCES, type Preferences } from "../../../extension/preferences.ts";
import { loadPreferences, savePreferences } from "../../../extension/stored-preferences.ts";
import { showProblem } from "./messages.ts";
import { site } from "./tab.ts";

const NO_CONSENT = { allowWrites: false, allowDestructive: false };

export const preferences = signal(DEFAULT_PREFERENCES);

/** For the next run only, and never stored. */
export const consent = signal(NO_CONSENT);

let loading: Promise<unknown> = Promise.resolve();
let changes = 0;

function load(): void {
  const mine = ++changes;
  loading = loadPreferences(site.value).then((stored) => {
    if (mine === changes) preferences.value = stored;
  });
  loading.catch(showProblem);
}

export function followPreferences(): void {
  effect(() => {
    consent.value = NO_CONSENT;
    load();
  });
  browser.storage.local.onChanged.addListener(load);
}

/** Rejects if they cannot be read: a run must not start without the fences that the user put up. */
export async function currentPreferences(): Promise<Preferences> {
  await loading;
  return preferences.value;
}

export async function changePreferences(change: Partial<Preferences>): Promise<void> {
  await loading;
  changes++;
  preferences.value = { ...preferences.value, ...change };
  await savePreferences(site.value, preferences.value);
}

export const changeSettings = async (change: Partial<Preferences["settings"]>): Promise<void> =>
  changePreferences({ settings: { ...(await currentPreferences()).settings, ...change } });

export function withdrawConsent(): void {
  consent.value = NO_CONSENT;
}

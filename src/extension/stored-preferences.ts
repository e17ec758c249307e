/** Apart from `preferences.ts`, because the polyfill loads only in an extension. */
import browser from "webextension-polyfill";
import { type Preferences, preferencesKey, readPreferences } from "./preferences.ts";

export async function loadPreferences(site: string): Promise<Preferences> {
  const key = preferencesKey(site);
  return readPreferences((await browser.storage.local.get(key))[key] ?? {}, site);
}

export const savePreferences = (site: string, preferences: Preferences): Promise<void> =>
  browser.storage.local.set({ [preferencesKey(site)]: preferences });

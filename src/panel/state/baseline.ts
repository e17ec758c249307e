/** Each site's ignores, kept as the very text of a baseline file, so that they can go to CI and come back. */
import { effect, signal } from "@preact/signals";
import browser from "webextension-polyfill";
import { type Baseline, EMPTY_BASELINE, printBaseline, readBaseline } from "../../findings/gate/baseline.ts";
import { showProblem } from "./messages.ts";
import { site } from "./tab.ts";

export const baseline = signal(EMPTY_BASELINE);

const storageKey = (): string => `baseline:${site.value}`;

async function readStoredBaseline(key: string): Promise<Baseline> {
  const text = (await browser.storage.local.get(key))[key];
  return typeof text === "string" ? readBaseline(text, "The stored baseline") : EMPTY_BASELINE;
}

async function load(): Promise<void> {
  const key = storageKey();
  const stored = await readStoredBaseline(key);
  if (key === storageKey()) baseline.value = stored;
}

export function followBaseline(): void {
  effect(() => void load().catch(showProblem));
  browser.storage.local.onChanged.addListener((changed) => storageKey() in changed && load().catch(showProblem));
}

/** Starts from what is stored, so that one which cannot be read is never written over. */
export async function changeBaseline(change: (stored: Baseline) => Baseline): Promise<void> {
  const key = storageKey();
  await browser.storage.local.set({ [key]: printBaseline(change(await readStoredBaseline(key))) });
  await load();
}

export const forgetBaseline = (): Promise<void> => browser.storage.local.remove(storageKey());

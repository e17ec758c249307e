/** The journey in the editor. Each site's is kept as the text of its file, so that closing DevTools loses nothing. */
import { effect, signal } from "@preact/signals";
import browser from "webextension-polyfill";
import { showProblem } from "../state/messages.ts";
import { site } from "../state/tab.ts";

export const draft = signal("");

/** The last run that was started from the editor, and the text that it had. */
export const lastRun = signal<{ id: string; text: string } | undefined>(undefined);

const storageKey = (): string => `journey:${site.value}`;

async function load(): Promise<void> {
  const key = storageKey();
  const text = (await browser.storage.local.get(key))[key];
  if (key === storageKey()) draft.value = typeof text === "string" ? text : "";
}

export function followDraft(): void {
  effect(() => void load().catch(showProblem));
}

export function writeDraft(text: string): void {
  draft.value = text;
  browser.storage.local.set({ [storageKey()]: text }).catch(showProblem);
}

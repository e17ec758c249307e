/** Starting and stopping runs in our tab. */
import browser from "webextension-polyfill";
import { secretsKey } from "../../../core/privacy/secrets-key.ts";
import type { Command, RunRecord } from "../../../core/protocol/commands.ts";
import { watchSettings } from "../../../extension/preferences.ts";
import { consent, currentPreferences, withdrawConsent } from "../state/preferences.ts";
import { recordings } from "../state/recordings.ts";
import { activeRun, client, pause } from "../state/records.ts";
import { tabId } from "../state/tab.ts";

type Start = Omit<Extract<Command, { command: "start" }>, "command" | "tabId"> & { tabId?: number };

/** Firefox cannot, and the worker says so when it is asked to. */
export const canPressKeys = (): boolean => browser.runtime.getManifest().permissions?.includes("debugger") ?? false;

export async function stopRun(): Promise<void> {
  if (activeRun.value) await client.send({ command: "stop", runId: activeRun.value.id });
}

/** A duplicate has its tab's fields and session storage, and so shows what was typed there. */
async function shareSecrets(duplicateId: number): Promise<void> {
  const key = secretsKey(tabId.value);
  const kept = (await browser.storage.session.get(key))[key];
  if (kept) await browser.storage.session.set({ [secretsKey(duplicateId)]: kept });
}

/** A tab has one run at a time, and Watch would take the keys of another for the user's own. */
async function prepare(inTab: number): Promise<void> {
  if (activeRun.value?.kind === "watch") await stopRun();
  if (inTab !== tabId.value) await shareSecrets(inTab);
  await client.send({ command: "lendRecordings", tabId: inTab, recordings: await recordings() });
}

/** Starts a run that presses keys, and spends the user's consent to write on it. */
export async function drive({ settings, ...start }: Start): Promise<RunRecord> {
  if (canPressKeys()) await prepare(start.tabId ?? tabId.value);
  const record = await client.send({
    command: "start",
    tabId: tabId.value,
    ...start,
    settings: { ...settings, ...consent.value },
  });
  withdrawConsent();
  return record;
}

export async function toggleWatch(): Promise<void> {
  if (activeRun.value?.kind === "watch") return stopRun();
  const settings = watchSettings(await currentPreferences());
  await client.send({ command: "start", tabId: tabId.value, task: { kind: "watch" }, settings });
}

export async function resumeRun({ id }: RunRecord, inTab = tabId.value): Promise<void> {
  await prepare(inTab);
  await client.send({ command: "resume", runId: id, tabId: inTab });
  withdrawConsent();
}

export async function advanceReplay(): Promise<void> {
  if (!activeRun.value || !pause.value) return;
  pause.value = undefined;
  await client.send({ command: "advance", runId: activeRun.value.id });
}

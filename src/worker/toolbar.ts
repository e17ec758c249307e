import browser from "webextension-polyfill";
import { messageOf } from "../core/trace/message-of.ts";
import { plural } from "../core/trace/plural.ts";
import { noteGone } from "../engine/driver/waiting.ts";
import { changesBaseline, unignored } from "../extension/ignores.ts";
import { siteOf, watchSettings } from "../extension/preferences.ts";
import { loadPreferences } from "../extension/stored-preferences.ts";
import type { Service } from "./service.ts";

/** White text has a contrast of more than 4.5 to 1 on each. */
const BADGE_COLOURS = { clean: "#1a5fb4", faulty: "#b3261e" };

function show(tabId: number, text: string, title: string, color = BADGE_COLOURS.clean): void {
  void Promise.all([
    browser.action.setBadgeText({ tabId, text }),
    browser.action.setBadgeBackgroundColor({ tabId, color }),
    browser.action.setTitle({ tabId, title }),
  ]).catch(noteGone);
}

/** Puts a watched tab's count of violations on the toolbar button. The browser wipes it at each navigation. */
export async function refreshBadge(service: Service, tabId: number): Promise<void> {
  const watch = await service.watchIn(tabId);
  if (!watch) return;
  const count = (await unignored(watch.result)).filter(({ tier }) => tier === "violation").length;
  // It may have ended, and its badge been wiped, while the ignores were read.
  if (!(await service.watchIn(tabId))) return;
  // A screen reader says the title, and not always the badge.
  const title = `Tabwitness is watching this tab: ${plural(count, "violation")}`;
  show(tabId, String(count), title, count > 0 ? BADGE_COLOURS.faulty : BADGE_COLOURS.clean);
}

async function toggleWatch(service: Service, tabId: number, url = ""): Promise<void> {
  const watch = await service.watchIn(tabId);
  if (watch) return service.send({ command: "stop", runId: watch.id });
  try {
    const settings = watchSettings(await loadPreferences(siteOf(url)));
    await service.send({ command: "start", tabId, task: { kind: "watch" }, settings });
  } catch (error) {
    show(tabId, "!", `Tabwitness: ${messageOf(error)}`, BADGE_COLOURS.faulty);
  }
}

/** Whichever tab or window has the keyboard, the user wants the keys to stop. */
async function stopDrivenRuns(service: Service): Promise<void> {
  const driven = (await service.running()).filter(({ kind }) => kind !== "watch");
  await Promise.all(driven.map(({ id }) => service.send({ command: "stop", runId: id })));
}

/** The badge, and the keyboard shortcuts that the manifest names. */
export function serveToolbar(service: Service): void {
  service.subscribe((event) => {
    if (event.type === "started" || event.type === "finding") void refreshBadge(service, event.tabId);
    if (event.type === "ended") show(event.tabId, "", browser.runtime.getManifest().name);
  });
  browser.storage.local.onChanged.addListener(async (changes) => {
    if (changesBaseline(changes)) for (const { tabId } of await service.running()) void refreshBadge(service, tabId);
  });
  browser.commands.onCommand.addListener((command, tab) => {
    if (command === "stop-run") void stopDrivenRuns(service);
    if (command === "toggle-watch" && tab?.id !== undefined) void toggleWatch(service, tab.id, tab.url);
  });
}

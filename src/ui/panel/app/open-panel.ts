import browser from "webextension-polyfill";
import type { RunRecord, WorkerEvent } from "../../../core/protocol/commands.ts";
import { siteOf } from "../../../extension/preferences.ts";
import { closeDuplicate } from "../actions/explore.tsx";
import { rejoinReplay } from "../actions/replay.tsx";
import { canPressKeys } from "../actions/runs.ts";
import { followDraft } from "../journey/draft.ts";
import { evaluate } from "../page/evaluate.ts";
import { followBaselines, isIgnored } from "../state/baseline.ts";
import { problem, say } from "../state/messages.ts";
import { followPreferences } from "../state/preferences.ts";
import { followRequests } from "../state/recordings.ts";
import { activeRun, client, followRecords, isOurTab } from "../state/records.ts";
import { chosenRunId, shownRun, view } from "../state/shown.ts";
import { pageUrl, site, tabId } from "../state/tab.ts";
import { reclaimFocusOnRequest } from "./reclaim-focus.ts";
import { describeEnd, describeHeldReplay, describeStart } from "./run-wording.ts";

function followTheme(): void {
  const apply = (name: string): void => {
    document.documentElement.dataset.theme = name === "dark" ? "dark" : "light";
  };
  apply(browser.devtools.panels.themeName);
  // Firefox has the event, and Chrome the handler.
  browser.devtools.panels.onThemeChanged?.addListener(apply);
  chrome.devtools.panels.setThemeChangeHandler?.(apply);
}

async function followAddress(): Promise<void> {
  browser.devtools.network.onNavigated.addListener((url) => {
    // A run under way and an imported one stay on show. Any other belongs to the site that was left.
    if (siteOf(url) !== site.value && !activeRun.value && shownRun.value?.kind !== "imported")
      chosenRunId.value = undefined;
    pageUrl.value = url;
  });
  // It fails on a page that is closed to extensions. Explore and Watch then say so.
  pageUrl.value = String((await evaluate("location.href").catch(console.debug)) ?? "");
}

/** A replay has no view of its own to show how it ended. */
function tellEnd(run: RunRecord): void {
  if (run.kind === "replay" && run.result.stats.stoppedBecause === "error") problem.value = describeEnd(run);
  else say(describeEnd(run), { spokenOnly: run.kind !== "replay" });
}

async function tellHeld(runId: string): Promise<void> {
  const run = await client.send({ command: "getRun", runId });
  if (run?.pause) say(describeHeldReplay(run), { spokenOnly: true });
}

/** Shows a run as it starts, whoever started it, and says aloud what a sighted user sees change. */
function attend(): (event: WorkerEvent) => void {
  const told = new Set<string>();
  const announce = (text: string): void => say(text, { spokenOnly: true });
  return (event) => {
    if (!isOurTab(event.tabId)) return;
    if (event.type === "started") {
      const { id, kind } = event.record;
      told.clear();
      announce(describeStart(event.record));
      if (kind !== "replay") chosenRunId.value = id;
      if (view.value === "Settings" || view.value === "Runs") view.value = "Findings";
    }
    const run = activeRun.value;
    if (event.type === "paused" && event.next === undefined) tellHeld(event.runId).catch(console.debug);
    if (event.type === "finding" && run?.kind === "watch" && !told.has(event.finding.id)) {
      told.add(event.finding.id);
      if (!isIgnored(event.finding, run)) announce(`Watch found: ${event.finding.message}`);
    }
    if (event.type === "ended") {
      tellEnd(event.record);
      closeDuplicate(event.tabId).catch(console.debug);
    }
  };
}

/** Ties the panel's state to DevTools and the worker. */
export async function openPanel(): Promise<void> {
  tabId.value = browser.devtools.inspectedWindow.tabId;
  if (canPressKeys()) followRequests();
  reclaimFocusOnRequest();
  followTheme();
  await followAddress();
  followPreferences();
  followBaselines();
  followDraft();
  client.subscribe(attend());
  await followRecords();
  rejoinReplay();
}

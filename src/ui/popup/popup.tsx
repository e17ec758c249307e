import { signal } from "@preact/signals";
import type { VNode } from "preact";
import browser from "webextension-polyfill";
import { problemOfItem } from "../../core/findings/entries.ts";
import type { RunRecord } from "../../core/protocol/commands.ts";
import { ElementLabel } from "../finding/element-label.tsx";
import { listFindings } from "../finding/listing.ts";
import { stopRun } from "../panel/actions/runs.ts";
import { Problem } from "../panel/app/problem.tsx";
import { countFindings, doingOf } from "../panel/app/run-wording.ts";
import { WatchSwitch } from "../panel/app/watch-switch.tsx";
import { followBaselines, isIgnored } from "../panel/state/baseline.ts";
import { attempt } from "../panel/state/messages.ts";
import { followPreferences } from "../panel/state/preferences.ts";
import { activeRun, drivenRun, followRecords } from "../panel/state/records.ts";
import { pageUrl, tabId } from "../panel/state/tab.ts";
import { Button } from "../widgets/button.tsx";
import { Icon } from "../widgets/icon.tsx";

/** A popup is at most 600 pixels tall. */
const MAX_LISTED = 5;

/** The user may have changed or removed it. */
const shortcut = signal<string | undefined>(undefined);

export async function openPopup(): Promise<void> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  tabId.value = tab?.id ?? -1;
  pageUrl.value = tab?.url ?? "";
  shortcut.value = (await browser.commands.getAll()).find(({ name }) => name === "toggle-watch")?.shortcut;
  followPreferences();
  followBaselines();
  await followRecords();
}

function Latest({ run }: { run: RunRecord }): VNode | null {
  const findings = run.result.findings.filter((finding) => !isIgnored(finding, run));
  const items = listFindings(findings, run.result.rules).reverse();
  if (items.length === 0) return null;
  return (
    <ul class="latest" aria-label="Latest findings">
      {items.slice(0, MAX_LISTED).map(({ finding, rule }) => (
        <li key={finding.id}>
          <Icon name={finding.tier} />
          <div>
            <p>
              <span class="visually-hidden">{finding.tier}: </span>
              {problemOfItem({ finding, rule })}
            </p>
            <ElementLabel {...finding.target} />
          </div>
        </li>
      ))}
    </ul>
  );
}

export function Popup(): VNode {
  const run = activeRun.value;
  return (
    <main class="popup">
      <div class="row">
        <img src="/icon/48.png" alt="" width={22} height={22} />
        <h1>Tabwitness</h1>
        <WatchSwitch />
        {drivenRun.value && (
          <Button look="primary" icon="stop" onClick={() => attempt(stopRun)}>
            Stop
          </Button>
        )}
      </div>
      <Problem />
      <p role="status">
        {run ? (
          <>
            <strong class="live">{doingOf(run)} this tab.</strong> {countFindings(run)}.
          </>
        ) : (
          "Turn on Watch and use this page by keyboard. Faults are flagged where they happen, and what you type is not kept."
        )}
      </p>
      {run && <Latest run={run} />}
      <div class="prose quiet more">
        {shortcut.value && (
          <p>
            <kbd>{shortcut.value}</kbd> turns Watch on and off.
          </p>
        )}
        <p>For evidence, replays and Explore, open DevTools and choose the Tabwitness panel.</p>
      </div>
    </main>
  );
}

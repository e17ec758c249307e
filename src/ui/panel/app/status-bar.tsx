import type { VNode } from "preact";
import { describeExtent } from "../../../core/findings/verdict.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { plural } from "../../../core/trace/plural.ts";
import { notice } from "../state/messages.ts";
import { consent, preferences } from "../state/preferences.ts";
import { activeRun, duplicateTabId, progress } from "../state/records.ts";
import { shownRun } from "../state/shown.ts";
import { addressOf, describeHeldReplay, doingOf, nameOf, outcomeOf, timeOf } from "./run-wording.ts";

const seconds = (ms: number): string => `${Math.round(ms / 1000)} s`;

function Running({ run }: { run: RunRecord }): VNode {
  const { stats } = run.result;
  const { steps = stats.steps, elapsedMs = 0, controls } = progress.value ?? {};
  if (run.pause && run.pause.next === undefined) return <p class="summary">{describeHeldReplay(run)}</p>;
  const isSearch = run.kind === "explore";
  return (
    <>
      {isSearch && controls && <progress aria-label="Controls done" max={controls.known || 1} value={controls.done} />}
      {isSearch && !controls && <progress aria-label="Time used" max={run.settings.budgetMs} value={elapsedMs} />}
      <p class="summary">
        <strong class="live">{doingOf(run)}</strong>{" "}
        {controls?.known ? `${controls.done} of ${plural(controls.known, "control")}` : plural(steps, "step")}
        {isSearch && ` · ${seconds(elapsedMs)}`}
        {run.kind !== "watch" && progress.value?.activity && ` · ${progress.value.activity}`}
      </p>
    </>
  );
}

function Past({ run }: { run: RunRecord }): VNode {
  const { steps, durationMs } = run.result.stats;
  return (
    <p class="summary">
      <strong>{run.kind === "imported" ? "Imported" : `${nameOf(run)} ${outcomeOf(run)}`}</strong>{" "}
      {run.result.coverage && `${describeExtent([run.result])} · `}
      {plural(steps, "step")} in {seconds(durationMs)} · {timeOf(run)} · {addressOf(run)}
    </p>
  );
}

/** Settings that are easy to forget, and that change what the next run means. */
function Reminders(): VNode {
  const { fromHere, include, exclude, disabled } = preferences.value.settings;
  return (
    <>
      {consent.value.allowWrites && <span class="chip bad">Next run may write</span>}
      {activeRun.value?.settings.allowWrites && !activeRun.value.isResumed && (
        <span class="chip bad">Writes allowed</span>
      )}
      {activeRun.value && activeRun.value.tabId === duplicateTabId.value && (
        <span class="chip">In a duplicate tab</span>
      )}
      {fromHere && <span class="chip">From here</span>}
      {include.length + exclude.length > 0 && <span class="chip">Scoped</span>}
      {disabled.length > 0 && <span class="chip">{disabled.length} off</span>}
    </>
  );
}

export function StatusBar(): VNode {
  const said = notice.value;
  return (
    <div class="status-bar">
      {activeRun.value ? <Running run={activeRun.value} /> : shownRun.value && <Past run={shownRun.value} />}
      <p role="status" class={said && !said.spokenOnly ? "notice" : "visually-hidden"}>
        {/* A new element each time, so that the same words are spoken again. */}
        {said && <span key={said.serial}>{said.text}</span>}
      </p>
      <Reminders />
    </div>
  );
}

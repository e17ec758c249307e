import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { MAX_STORED_RUNS } from "../../../core/protocol/store-limits.ts";
import { Button } from "../../widgets/button.tsx";
import { addressOf, countFindings, nameOf, outcomeOf, tallyOf, timeOf } from "../app/run-wording.ts";
import { Modal } from "../dialogs/modal.tsx";
import { say, showProblem } from "../state/messages.ts";
import { client, records, reloadRecords } from "../state/records.ts";
import { chosenRunId, goToView, listedRuns, openDialog, shownRun } from "../state/shown.ts";

function askToClear(): void {
  async function clear(): Promise<void> {
    await client.send({ command: "clearRuns" });
    await reloadRecords();
    say("Past runs were cleared.");
  }
  openDialog(
    <Modal title="Clear past runs" action="Clear" onSubmit={clear}>
      <p>This removes the runs of every site, with their pictures, for good. Settings and ignores stay.</p>
    </Modal>,
  );
}

function Run({ run }: { run: RunRecord }): VNode {
  const { stats } = run.result;
  const open = (): void => {
    chosenRunId.value = run.id;
    goToView("Findings");
  };
  const tone = tallyOf(run).violation > 0 ? "bad" : "neutral";
  return (
    <li>
      <button type="button" aria-current={run.id === shownRun.value?.id || undefined} onClick={open}>
        <strong>{nameOf(run)}</strong> <span class="grow">{addressOf(run)}</span>{" "}
        <span class={`chip ${tone}`}>{stats.steps > 0 ? countFindings(run) : "Nothing tested"}</span>{" "}
        <span class="quiet when">
          {timeOf(run)} · {outcomeOf(run)}
        </span>
      </button>
    </li>
  );
}

export function RunsView(): VNode {
  // Another window's panel may have imported or cleared runs.
  useEffect(() => void reloadRecords().catch(showProblem), []);
  return (
    <div class="page">
      <div class="row spread">
        <p class="quiet">
          The last {MAX_STORED_RUNS} runs, replays included, and as many imported ones are kept in this browser alone.
        </p>
        <Button disabled={records.value.every(({ status }) => status === "running")} onClick={askToClear}>
          Clear past runs…
        </Button>
      </div>
      {listedRuns.value.length === 0 ? (
        <p class="empty quiet">No runs yet. Press Explore, or turn on Watch.</p>
      ) : (
        <ul class="runs" aria-label="Runs">
          {listedRuns.value.map((run) => (
            <Run key={run.id} run={run} />
          ))}
        </ul>
      )}
    </div>
  );
}

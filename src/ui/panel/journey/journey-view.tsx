import type { VNode } from "preact";
import { Button } from "../../widgets/button.tsx";
import { FileButton } from "../../widgets/file-button.tsx";
import { saveFile } from "../../widgets/save-file.ts";
import { toggleWatch } from "../actions/runs.ts";
import { attempt, say } from "../state/messages.ts";
import { activeRun, drivenRun } from "../state/records.ts";
import { goToView, shownRun } from "../state/shown.ts";
import { DRAFT_NAME, journeyFromWatch, openJourney, runJourney } from "./actions.tsx";
import { draft, lastRun, writeDraft } from "./draft.ts";
import { JourneyOutcome } from "./journey-outcome.tsx";

const EXAMPLE = `name: Check out
steps:
  - activate: button "Basket"
  - type: Jo Bloggs
    into: Full name
  - hear: Check your order`;

export function JourneyView(): VNode {
  const run = shownRun.value;
  const watch = activeRun.value?.kind === "watch" ? activeRun.value : undefined;
  const busy = Boolean(drivenRun.value);
  const empty = draft.value.trim() === "";
  const ranThisText = run?.id === lastRun.value?.id && draft.value === lastRun.value?.text;
  const seeFindings = (
    <Button look="link" onClick={() => goToView("Findings")}>
      See findings
    </Button>
  );
  return (
    <div class="journey">
      <div class="row">
        <Button icon="play" disabled={busy || empty} onClick={() => attempt(runJourney)}>
          Run journey
        </Button>
        <Button
          icon={watch ? "stop" : "eye"}
          look={watch ? "primary" : "outlined"}
          disabled={busy}
          onClick={() => attempt(() => (watch ? journeyFromWatch(watch) : toggleWatch()))}
        >
          {watch ? "Finish recording" : "Record"}
        </Button>
        <FileButton
          look="flat"
          icon="upload"
          accept=".yaml,.yml,.json"
          onFile={(file) => attempt(() => openJourney(file))}
        >
          Open…
        </FileButton>
        <Button
          look="flat"
          icon="download"
          disabled={empty}
          onClick={() => say(`Saved ${saveFile(DRAFT_NAME, draft.value)}`)}
        >
          Save
        </Button>
        {run?.kind === "watch" && run.status !== "running" && (
          <Button look="flat" onClick={() => attempt(() => journeyFromWatch(run))}>
            Use the Watch on show
          </Button>
        )}
      </div>
      {run && ranThisText && <JourneyOutcome run={run} action={seeFindings} />}
      <p id="journey-hint" class="quiet">
        {watch
          ? "Do the task in the page, then finish recording. What you type becomes a variable."
          : "A task that must be possible by keyboard alone. Record it, or write it in YAML. It starts at its url if that is on this site, and else on this page."}
      </p>
      <textarea
        aria-label="Journey"
        aria-describedby="journey-hint"
        placeholder={EXAMPLE}
        spellcheck={false}
        value={draft.value}
        onInput={(event) => writeDraft(event.currentTarget.value)}
      />
    </div>
  );
}

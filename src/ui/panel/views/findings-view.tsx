import type { VNode } from "preact";
import { describeExtent, isComplete, isUntested } from "../../../core/findings/verdict.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { NOT_CONFORMANCE } from "../../../core/report/wording.ts";
import { plural } from "../../../core/trace/plural.ts";
import { FindingBrowser } from "../../finding/finding-browser.tsx";
import { Button } from "../../widgets/button.tsx";
import { Icon } from "../../widgets/icon.tsx";
import { chosenFindingId, goToView, standings } from "../state/shown.ts";
import { LiveFinding } from "./live-finding.tsx";
import { RunBanners } from "./run-banners.tsx";

function NoFindings({ run }: { run: RunRecord }): VNode {
  const { stats, properties, rules } = run.result;
  if (run.status === "running") {
    const watching = run.kind === "watch";
    return (
      <div class="blank">
        <Icon name={watching ? "eye" : "route"} />
        <h2>Nothing found so far</h2>
        <p class="quiet">
          {watching
            ? "Go to the page and use it by keyboard: Tab through it, open things, press Escape."
            : "Findings appear here as they are found. A key or a click in the page stops the run."}
        </p>
      </div>
    );
  }
  const triggered = Object.values(properties).filter((tally) => tally.triggered > 0).length;
  const partial = !isComplete(run.result);
  const untested = isUntested(run.result) || triggered === 0;
  return (
    <div class="blank">
      <Icon name={untested || partial ? "info" : "fixed"} />
      <h2>{untested ? "Nothing was tested" : `No faults found${partial ? " in the part that was tested" : ""}`}</h2>
      {!untested && (
        <>
          <p class="quiet">
            {run.result.coverage && `${describeExtent([run.result])}. `}
            {plural(stats.steps, "step")} triggered {triggered} of {rules.length} properties. {NOT_CONFORMANCE}
          </p>
          <Button onClick={() => goToView("Coverage")}>See what was tested</Button>
        </>
      )}
    </div>
  );
}

export function FindingsView({ run }: { run: RunRecord }): VNode {
  return (
    <div class="stack">
      <RunBanners run={run} />
      {standings.value.length === 0 ? (
        <NoFindings run={run} />
      ) : (
        <FindingBrowser
          key={run.id}
          items={standings.value}
          selectedId={chosenFindingId.value}
          onSelect={(id) => {
            chosenFindingId.value = id;
          }}
          detail={(item) => <LiveFinding item={item} />}
        />
      )}
    </div>
  );
}

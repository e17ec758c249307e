import type { VNode } from "preact";
import { compareRuns } from "../../findings/gate/absence.ts";
import { plural } from "../../report/wording.ts";
import type { RunRecord } from "../../run/protocol.ts";
import { resumeRun } from "../actions/runs.ts";
import { JourneyOutcome } from "../journey/journey-outcome.tsx";
import { attempt } from "../state/messages.ts";
import { drivenRun, records } from "../state/records.ts";
import { goToView } from "../state/shown.ts";
import { previousRun } from "../state/standing.ts";
import { Banner } from "../widgets/banner.tsx";
import { Button } from "../widgets/button.tsx";

function Unfinished({ run }: { run: RunRecord }): VNode | null {
  const { stoppedBecause, cause } = run.result.stats;
  const interrupted = run.status === "interrupted";
  const failed = stoppedBecause === "error";
  if (run.status === "running" || stoppedBecause === "complete" || (run.kind === "watch" && !interrupted && !failed)) {
    return null;
  }
  const resume = (): void => {
    // The button is about to go.
    goToView("Findings");
    void attempt(() => resumeRun(run));
  };
  const action = (run.kind === "explore" || run.kind === "watch") && (
    <Button look="link" disabled={Boolean(drivenRun.value)} onClick={resume}>
      Resume
    </Button>
  );
  return (
    <Banner tone={failed && !interrupted ? "bad" : "plain"} action={action}>
      {cause ?? "The time ran out."} {run.result.stats.steps > 0 && "Part of the page may be untested."}
    </Banner>
  );
}

function Caveats({ run: { result } }: { run: RunRecord }): VNode | null {
  const [warning, ...others] = result.warnings;
  const held = result.blocked.reduce((sum, { count }) => sum + count, 0);
  if (!warning && !held) return null;
  const action = (
    <Button look="link" onClick={() => goToView("Coverage")}>
      See coverage
    </Button>
  );
  return (
    <Banner tone={warning ? "warn" : "plain"} action={action}>
      {warning} {others.length > 0 && `(And ${plural(others.length, "more warning")}.) `}
      {held > 0 && `Held back ${plural(held, "write")}, so what would have followed is untested.`}
    </Banner>
  );
}

function Comparison({ run }: { run: RunRecord }): VNode | null {
  const previous = run.status === "ended" && run.result.stats.steps > 0 && previousRun(run, records.value);
  if (!previous) return null;
  const { added, remaining, fixed, notExercised } = compareRuns(previous.result, run.result);
  if (previous.result.findings.length + added.length === 0) return null;
  return (
    <Banner tone={fixed.length > 0 && added.length === 0 ? "good" : "plain"}>
      Since the previous run: {added.length} new, {remaining.length} still there, {fixed.length} fixed
      {notExercised.length > 0 && `, ${notExercised.length} not exercised this time`}.
    </Banner>
  );
}

/** What a reader must know before trusting the list. */
export function RunBanners({ run }: { run: RunRecord }): VNode {
  return (
    <div class="banners">
      <JourneyOutcome run={run} />
      {!run.result.journey?.stuck && <Unfinished run={run} />}
      <Caveats run={run} />
      <Comparison run={run} />
    </div>
  );
}

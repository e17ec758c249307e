import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isComplete, whyUntested } from "../../../core/findings/verdict.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { describeControlsBehindWrites } from "../../../core/report/wording.ts";
import { plural } from "../../../core/trace/plural.ts";
import { Banner } from "../../widgets/banner.tsx";
import { Button } from "../../widgets/button.tsx";
import { resume } from "../actions/explore.tsx";
import { JourneyOutcome } from "../journey/journey-outcome.tsx";
import { attempt } from "../state/messages.ts";
import { drivenRun, records } from "../state/records.ts";
import { goToView } from "../state/shown.ts";
import { comparisonOf, previousRun } from "../state/standing.ts";

/** More would leave no room for the findings. Coverage has them all. */
const MAX_WARNINGS_SHOWN = 3;

function Unfinished({ run }: { run: RunRecord }): VNode | null {
  const { stoppedBecause, cause } = run.result.stats;
  const interrupted = run.status === "interrupted";
  const failed = stoppedBecause === "error";
  if (run.status === "running" || stoppedBecause === "complete" || (run.kind === "watch" && !interrupted && !failed)) {
    return null;
  }
  const goOn = (): void => {
    // The button is about to go.
    goToView("Findings");
    void attempt(() => resume(run));
  };
  const action = (run.kind === "explore" || run.kind === "watch") && (
    <Button look="link" disabled={Boolean(drivenRun.value)} onClick={goOn}>
      Resume
    </Button>
  );
  return (
    <Banner tone={failed && !interrupted ? "bad" : "plain"} action={action}>
      {whyUntested(run.result) || (cause ?? "The time ran out.")}{" "}
      {run.result.stats.steps > 0 && "Part of the page may be untested."}
    </Banner>
  );
}

function BehindWrites({ run: { result, settings } }: { run: RunRecord }): VNode | null {
  const controls = describeControlsBehindWrites(result);
  if (!controls) return null;
  const action = (
    <Button look="link" onClick={() => goToView("Coverage")}>
      Allow an endpoint
    </Button>
  );
  return (
    <Banner tone="warn" action={action}>
      What follows {controls} is untested: the page waited for a write that was held back.{" "}
      {!settings.fromHere &&
        "Do that once yourself with this panel open, and explore again: the run then reuses the server's answer. "}
      If the request changes nothing, you can allow its endpoint.
    </Banner>
  );
}

function Caveats({ run: { result } }: { run: RunRecord }): VNode | null {
  const warnings = result.warnings.slice(0, MAX_WARNINGS_SHOWN);
  const unshown = result.warnings.length - warnings.length;
  const held = result.coverage?.behindWrites?.length ? 0 : result.blocked.reduce((sum, { count }) => sum + count, 0);
  if (warnings.length === 0 && !held) return null;
  const lines = [
    ...warnings,
    unshown > 0 && `And ${plural(unshown, "more warning")}.`,
    held > 0 && `Held back ${plural(held, "write")}, so what would have followed is untested.`,
  ];
  const action = (
    <Button look="link" onClick={() => goToView("Coverage")}>
      See coverage
    </Button>
  );
  return (
    <Banner tone={warnings.length > 0 ? "warn" : "plain"} action={action}>
      {lines.map(
        (line) =>
          line && (
            <span key={line} class="caveat">
              {line}{" "}
            </span>
          ),
      )}
    </Banner>
  );
}

function Comparison({ run }: { run: RunRecord }): VNode | null {
  const previous = run.status === "ended" && run.result.stats.steps > 0 && previousRun(run, records.value);
  if (!previous) return null;
  const { added, remaining, fixed, notExercised } = comparisonOf(previous, run);
  if (previous.result.findings.length + added.length === 0) return null;
  const wasPartial = !isComplete(previous.result);
  return (
    <Banner tone={fixed.length > 0 && added.length + notExercised.length === 0 ? "good" : "plain"}>
      Since the previous run: {added.length} new, {remaining.length} still there, {fixed.length} fixed
      {notExercised.length > 0 && `, ${notExercised.length} not exercised this time`}.
      {wasPartial && added.length > 0 && " That run was cut short, so what is new may only be newly reached."}
    </Banner>
  );
}

/** What a reader must know before trusting the list. In a low panel they share one line until they are unfolded. */
export function RunBanners({ run }: { run: RunRecord }): VNode {
  const [unfolded, setUnfolded] = useState(false);
  return (
    <div class={unfolded ? "banners" : "banners folded"}>
      <JourneyOutcome run={run} />
      {!run.result.journey?.stuck && <Unfinished run={run} />}
      <BehindWrites run={run} />
      <Caveats run={run} />
      <Comparison run={run} />
      <button type="button" class="button link unfold" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
        Full notes
      </button>
    </div>
  );
}

import type { VNode } from "preact";
import type { Evidence } from "../../../core/findings/evidence.ts";
import { reviewOf, withoutIgnore, withoutReview } from "../../../core/findings/gate/baseline.ts";
import { describeReview } from "../../../core/findings/review.ts";
import { findingMarkdown } from "../../../core/report/markdown.ts";
import { capitalise } from "../../../core/trace/describe.ts";
import { Banner } from "../../widgets/banner.tsx";
import { Button } from "../../widgets/button.tsx";
import { copyText } from "../../widgets/copy-text.ts";
import { highlight, reveal } from "../actions/locate.ts";
import { type Manner, replay } from "../actions/replay.tsx";
import { advanceReplay } from "../actions/runs.ts";
import { askToExport } from "../dialogs/export-dialog.tsx";
import { IgnoreDialog } from "../dialogs/ignore-dialog.tsx";
import { ReviewDialog } from "../dialogs/review-dialog.tsx";
import { baselineOf, changeBaseline, homeOf } from "../state/baseline.ts";
import { attempt, say } from "../state/messages.ts";
import { drivenRun, isReplayOver, pause } from "../state/records.ts";
import { goToView, openDialog } from "../state/shown.ts";
import { isUnconfirmed, type Standing } from "../state/standing.ts";

function copy({ finding, run }: Standing, evidence: Evidence | undefined): void {
  copyText(findingMarkdown(finding, run.result, evidence));
  say("Copied as a Markdown bug report.");
}

async function toggleIgnore(item: Standing): Promise<void> {
  if (!item.ignoredBecause) return openDialog(<IgnoreDialog {...item} />);
  await changeBaseline(homeOf(item.finding, item.run), (stored) => withoutIgnore(stored, item.finding));
  say("No longer ignored.");
}

/** One button for both, so that it keeps focus. */
function Judge({ item }: { item: Standing }): VNode {
  const { finding, run } = item;
  const isPersons = reviewOf(baselineOf(finding, run), finding)?.by === "person";
  async function takeBack(): Promise<void> {
    await changeBaseline(homeOf(finding, run), (stored) => withoutReview(stored, finding));
    say("The judgement was taken back.");
  }
  return (
    <Button
      title={isPersons ? undefined : "Accept it as a real fault, or dismiss it"}
      onClick={() => (isPersons ? attempt(takeBack) : openDialog(<ReviewDialog {...item} />))}
    >
      {isPersons ? "Undo judgement" : "Judge…"}
    </Button>
  );
}

function Replays({ item }: { item: Standing }): VNode {
  const busy = Boolean(drivenRun.value);
  const paused = pause.value;
  // By how the run left it, so that the button, and the focus on it, outlast its own success.
  const confirmable = item.run.result.findings.some((found) => found.id === item.finding.id && isUnconfirmed(found));
  const start = (manner: Manner) => () => attempt(() => replay(item, manner));
  return (
    <>
      <Button icon="play" disabled={busy} title="Press its keys slowly, in the page" onClick={start("Replay")}>
        Replay
      </Button>
      <Button
        icon={isReplayOver.value ? "check" : "step"}
        look={paused ? "primary" : "outlined"}
        disabled={busy && !paused}
        onClick={paused ? () => attempt(advanceReplay) : start("Step through")}
      >
        {!paused ? "Step through" : paused.next ? `Next: ${paused.next}` : "Done"}
      </Button>
      <Button icon="refresh" disabled={busy} title="See whether it is fixed" onClick={start("Re-check")}>
        Re-check
      </Button>
      {confirmable && (
        <Button
          icon="check"
          disabled={busy}
          title="Try it from a fresh load, and shorten its keys"
          onClick={start("Confirm")}
        >
          Confirm
        </Button>
      )}
    </>
  );
}

export function FindingActions({ item, evidence }: { item: Standing; evidence: Evidence | undefined }): VNode {
  const busy = Boolean(drivenRun.value) && !isReplayOver.value;
  const { review, tier } = item.finding;
  return (
    <>
      {review && <Banner tone="plain">{capitalise(describeReview(review))}</Banner>}
      <div class="row actions">
        {item.finding.basis === "journey" ? (
          <Button icon="refresh" onClick={() => goToView("Journey")}>
            Re-check by its journey
          </Button>
        ) : (
          <Replays item={item} />
        )}
        {tier === "review" && <Judge item={item} />}
        <span class="icon-group">
          <Button look="icon" icon="target" disabled={busy} onClick={() => attempt(() => highlight(item))}>
            Highlight in the page
          </Button>
          <Button look="icon" icon="code" onClick={() => attempt(() => reveal(item))}>
            Reveal in Elements
          </Button>
          <Button look="icon" icon="copy" onClick={() => attempt(() => copy(item, evidence))}>
            Copy as Markdown
          </Button>
          <Button look="icon" icon="download" onClick={() => attempt(() => askToExport(item.run, item))}>
            Export as a bundle or a test…
          </Button>
          <Button look="icon" icon="ignored" onClick={() => attempt(() => toggleIgnore(item))}>
            {item.ignoredBecause ? "Stop ignoring" : "Ignore…"}
          </Button>
        </span>
      </div>
    </>
  );
}

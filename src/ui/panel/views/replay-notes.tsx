import type { VNode } from "preact";
import { describeReplay } from "../../../core/report/wording.ts";
import { Banner } from "../../widgets/banner.tsx";
import { describeBrokenReplay } from "../app/run-wording.ts";
import type { Replay } from "../state/standing.ts";

/** A replay is not listed among the runs, so this is the only place for what it met. */
export function ReplayNotes({ outcome, run: { result } }: Replay): VNode {
  return (
    <>
      {outcome.status === "unreachable" && (
        <Banner tone="warn">
          {result.stats.cause ? describeBrokenReplay(result.stats.cause) : `It ${describeReplay(outcome)}`}
        </Banner>
      )}
      {result.warnings.map((warning) => (
        <Banner key={warning} tone="warn">
          In the replay: {warning}
        </Banner>
      ))}
    </>
  );
}

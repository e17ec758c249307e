import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Evidence } from "../../core/findings/evidence.ts";
import { describeTarget } from "../../core/findings/target.ts";
import { Button } from "../widgets/button.tsx";
import { StepDetails } from "./step-details.tsx";

/** Steps through a recorded witness key by key, from the load to the fault. */
export function WitnessStepper({ evidence }: { evidence: Evidence }): VNode | null {
  const [chosen, choose] = useState(0);
  const last = evidence.steps.length - 1;
  const index = Math.min(chosen, last);
  const entry = evidence.steps[index]?.entry;
  if (!entry) return null;
  return (
    <div class="stepper">
      <div class="row">
        <Button look="icon" icon="previous" disabled={index === 0} onClick={() => choose(index - 1)}>
          Previous key
        </Button>
        <Button look="icon" icon="next" disabled={index === last} onClick={() => choose(index + 1)}>
          Next key
        </Button>
        <span role="status">
          Step {index + 1} of {last + 1}: <kbd>{entry.action}</kbd>{" "}
          {entry.findings.includes(evidence.findingId) && <span class="chip bad">The fault shows here</span>}
          <span class="visually-hidden"> Focus {entry.focus ? `on ${describeTarget(entry.focus)}` : "nowhere"}.</span>
        </span>
      </div>
      <StepDetails entry={entry} />
    </div>
  );
}

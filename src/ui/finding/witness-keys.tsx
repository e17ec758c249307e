import type { VNode } from "preact";
import type { Finding } from "../../core/findings/finding.ts";
import { namedSteps, WRITES } from "../../core/report/steps.ts";
import { witnessPhrases } from "../../core/report/wording.ts";
import type { WitnessAction } from "../../core/trace/action.ts";

export function WitnessKeys({ witness }: { witness: readonly WitnessAction[] }): VNode {
  if (witness.length === 0) return <p>None needed: it is there when the page loads.</p>;
  return (
    <ol class="keys">
      {witnessPhrases(witness).map((phrase, index) => (
        <li key={index}>
          <kbd>{phrase}</kbd>
        </li>
      ))}
    </ol>
  );
}

export function WitnessSteps({ finding }: { finding: Finding }): VNode {
  return (
    <ol class="keys">
      {namedSteps(finding).map(({ keys, where, writes }, index) => (
        <li key={index}>
          <kbd>{keys}</kbd> {where} {writes && <span class="chip bad">{WRITES}</span>}
        </li>
      ))}
    </ol>
  );
}

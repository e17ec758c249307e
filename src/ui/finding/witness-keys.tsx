import type { VNode } from "preact";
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

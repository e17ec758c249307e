import type { VNode } from "preact";
import type { Evidence } from "../../core/findings/evidence.ts";

export function Transcript({ evidence }: { evidence: Evidence }): VNode {
  return (
    <table class="transcript">
      <caption>What a screen reader would say. Simulated: real ones word it differently.</caption>
      <thead>
        <tr>
          <th scope="col">Key</th>
          <th scope="col">Speech</th>
        </tr>
      </thead>
      <tbody>
        {evidence.steps.map(({ entry }, index) => {
          const failed = entry.findings.includes(evidence.findingId);
          return (
            <tr key={index} class={failed ? "failed" : undefined}>
              <td>
                <kbd>{entry.action}</kbd>
              </td>
              <td>
                {entry.speech.map((line, at) => (
                  <p key={at}>{line}</p>
                ))}
                {entry.speech.length === 0 && <em class="quiet">Silence</em>}{" "}
                {failed && <span class="chip bad">The fault shows here</span>}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

import type { VNode } from "preact";
import type { SpokenStep } from "../../core/findings/evidence.ts";

function Speech({ lines }: { lines: readonly string[] }): VNode {
  return (
    <>
      {lines.map((line, at) => (
        <p key={at}>{line}</p>
      ))}
      {lines.length === 0 && <em class="quiet">Silence</em>}
    </>
  );
}

export function Transcript({ steps, findingId }: { steps: readonly SpokenStep[]; findingId: string }): VNode {
  const hasOrca = steps.some(({ orca }) => orca);
  return (
    <table class="transcript">
      <caption>
        {hasOrca
          ? "What a screen reader would say, simulated, and what Orca said."
          : "What a screen reader would say. Simulated: real ones word it differently."}
      </caption>
      <thead>
        <tr>
          <th scope="col">Key</th>
          <th scope="col">{hasOrca ? "Simulated" : "Speech"}</th>
          {hasOrca && <th scope="col">Orca</th>}
        </tr>
      </thead>
      <tbody>
        {steps.map(({ action, speech, orca, findings }, index) => {
          const failed = findings.includes(findingId);
          return (
            <tr key={index} class={failed ? "failed" : undefined}>
              <td>
                <kbd>{action}</kbd>
              </td>
              <td>
                <Speech lines={speech} /> {failed && <span class="chip bad">The fault shows here</span>}
              </td>
              {hasOrca && <td>{orca && <Speech lines={orca} />}</td>}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

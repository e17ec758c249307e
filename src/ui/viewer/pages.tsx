import type { VNode } from "preact";
import type { RunResult } from "../../core/findings/result.ts";
import { runNotes } from "../../core/report/summary.ts";
import { describeReplay, describeRun, runLabel } from "../../core/report/wording.ts";
import { plural } from "../../core/trace/plural.ts";
import { ElementLabel } from "../finding/element-label.tsx";
import type { Listed } from "../finding/listing.ts";
import { PagePicture } from "../finding/page-picture.tsx";
import { Transcript } from "../finding/transcript.tsx";

const OUTCOMES = ["triggered", "held", "violated", "inconclusive"] as const;

function Properties({ run }: { run: RunResult }): VNode | null {
  const tallies = Object.entries(run.properties);
  if (tallies.length === 0) return null;
  const triggered = tallies.filter(([, tally]) => tally.triggered > 0).length;
  return (
    <details>
      <summary>
        Properties: {triggered} of {tallies.length} had something to check
      </summary>
      <table>
        <thead>
          <tr>
            {["property", ...OUTCOMES].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tallies.map(([id, tally]) => (
            <tr key={id}>
              <th scope="row">
                <code>{id}</code>
              </th>
              {OUTCOMES.map((outcome) => (
                <td key={outcome}>{tally[outcome]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

interface PagesProps {
  runs: readonly RunResult[];
  items: readonly Listed[];
  onSelect(id: string): void;
}

/** What was and was not tested on each page. */
export function Pages({ runs, items, onSelect }: PagesProps): VNode {
  return (
    <div class="sheet">
      {runs.map((run, index) => (
        <section key={index} class="prose wide">
          <h2>{runLabel(run, runs)}</h2>
          <p>
            {plural(run.findings.length, "finding")}, {describeRun(run)}
          </p>
          {runNotes(run).map((note) => (
            <p key={note} class="caveat">
              {note}
            </p>
          ))}
          <PagePicture map={run.pageMap} items={items} onSelect={onSelect} />
          {run.coverage?.skipped.length ? (
            <details>
              <summary>{plural(run.coverage.skipped.length, "control")} skipped</summary>
              {run.coverage.skipped.map(({ role, name, reason }, at) => (
                <p key={at}>
                  <ElementLabel role={role} name={name} /> {reason}
                </p>
              ))}
            </details>
          ) : null}
          {run.replays?.map((replay) =>
            replay.steps?.length ? (
              <details key={replay.findingId}>
                <summary>
                  Replay with Orca of <code>{replay.findingId}</code>: {describeReplay(replay)}
                </summary>
                <Transcript steps={replay.steps} findingId={replay.findingId} />
              </details>
            ) : null,
          )}
          <Properties run={run} />
        </section>
      ))}
    </div>
  );
}

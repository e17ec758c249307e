import type { VNode } from "preact";
import { isAxeRule } from "../../../core/findings/gate/modes.ts";
import type { Coverage, RunResult } from "../../../core/findings/result.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { NOT_CONFORMANCE } from "../../../core/report/wording.ts";
import { plural } from "../../../core/trace/plural.ts";
import { ElementLabel } from "../../finding/element-label.tsx";
import { focusFindingList } from "../../finding/finding-list.tsx";
import { PagePicture } from "../../finding/page-picture.tsx";
import { Banner } from "../../widgets/banner.tsx";
import { BlockedEndpoints } from "../settings/blocked-endpoints.tsx";
import { chosenFindingId, goToView, standings } from "../state/shown.ts";

/** More than anyone reads. An exported report has them all. */
const MAX_SKIPPED_LISTED = 200;

const TALLIES = ["held", "violated", "inconclusive"] as const;

function Figure({ value, of, children }: { value: number; of?: number; children: string }): VNode {
  return (
    <li>
      <span class="figure">
        <strong>{value}</strong> {of !== undefined && `of ${of}`}
      </span>{" "}
      {children}
    </li>
  );
}

function Skipped({ skipped }: Pick<Coverage, "skipped">): VNode | null {
  if (skipped.length === 0) return null;
  const unlisted = skipped.length - MAX_SKIPPED_LISTED;
  return (
    <section>
      <h2>Controls skipped</h2>
      <table>
        <thead>
          <tr>
            <th scope="col">Control</th>
            <th scope="col">Why</th>
          </tr>
        </thead>
        <tbody>
          {skipped.slice(0, MAX_SKIPPED_LISTED).map((control, index) => (
            <tr key={index}>
              <th scope="row">
                <ElementLabel {...control} />
              </th>
              <td>{control.reason}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {unlisted > 0 && <p class="quiet">And {unlisted} more.</p>}
    </section>
  );
}

function Triggered({ rules, properties }: Pick<RunResult, "rules" | "properties">): VNode | null {
  if (rules.length === 0) return null;
  return (
    <section>
      <h2>Properties triggered</h2>
      <p class="quiet">
        Each check counts. Many failures may be one finding, or none if another finding explains them.
      </p>
      <table class="tallies">
        <thead>
          <tr>
            <th scope="col">Property</th>
            <th scope="col">Held</th>
            <th scope="col">Failed</th>
            <th scope="col">Inconclusive</th>
          </tr>
        </thead>
        <tbody>
          {rules.map(({ id, title }) => (
            <tr key={id}>
              <th scope="row">
                {title} <code class="quiet">{id}</code>
              </th>
              {TALLIES.map((kind) => (
                <td key={kind} class={properties[id]?.[kind] ? kind : "quiet"}>
                  {properties[id]?.[kind]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function showFinding(id: string): void {
  chosenFindingId.value = id;
  goToView("Findings");
  focusFindingList();
}

export function CoverageView({ run }: { run: RunRecord }): VNode {
  const { coverage, properties, stats, warnings, blocked } = run.result;
  const rules = run.result.rules.filter(({ id }) => !isAxeRule(id));
  const failures = ({ id }: { id: string }): number => properties[id]?.violated ?? 0;
  const triggered = rules.filter(({ id }) => properties[id]?.triggered).sort((a, b) => failures(b) - failures(a));
  const idle = rules.filter((rule) => !triggered.includes(rule));
  const inconclusive = Object.values(properties).reduce((sum, tally) => sum + tally.inconclusive, 0);
  return (
    <div class="page">
      <ul class="figures">
        <Figure value={triggered.length} of={rules.length}>
          properties triggered
        </Figure>
        {coverage && (
          <Figure value={coverage.exercised} of={coverage.seen}>
            controls exercised
          </Figure>
        )}
        <Figure value={inconclusive}>inconclusive checks</Figure>
        <Figure value={stats.steps}>
          {run.kind === "watch" ? "steps" : `steps, in ${plural(stats.states, "state")}`}
        </Figure>
      </ul>
      {coverage && coverage.sampled > 0 && (
        <p>It left {plural(coverage.sampled, "control")} alone, having exercised others made from the same template.</p>
      )}
      <PagePicture map={run.result.pageMap} items={standings.value} onSelect={showFinding} />
      {warnings.map((warning) => (
        <Banner key={warning} tone="warn">
          {warning}
        </Banner>
      ))}
      {blocked.length > 0 && (
        <section>
          <h2>Writes held back</h2>
          <BlockedEndpoints run={run} />
        </section>
      )}
      <Triggered rules={triggered} properties={properties} />
      {idle.length > 0 && (
        <section>
          <h2>Properties not triggered</h2>
          <p class="quiet">The run met nothing that these apply to, so it says nothing of them.</p>
          <ul class="columns">
            {idle.map(({ id, title }) => (
              <li key={id}>{title}</li>
            ))}
          </ul>
        </section>
      )}
      {coverage && <Skipped skipped={coverage.skipped} />}
      {run.settings.disabled.length > 0 && <p>Turned off: {run.settings.disabled.join(", ")}.</p>}
      <p class="quiet">{NOT_CONFORMANCE}</p>
    </div>
  );
}

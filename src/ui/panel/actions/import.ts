import { groupFindings } from "../../../core/findings/group.ts";
import type { RunResult } from "../../../core/findings/result.ts";
import { isUntested } from "../../../core/findings/verdict.ts";
import { MAX_STORED_RUNS } from "../../../core/protocol/store-limits.ts";
import { settingsToReplay } from "../../../core/report/bundle/manifest.ts";
import { readContents } from "../../../core/report/read-contents.ts";
import { plural } from "../../../core/trace/plural.ts";
import { say } from "../state/messages.ts";
import { client, reloadRecords } from "../state/records.ts";
import { chosenRunId, view } from "../state/shown.ts";

function describeLeftOut(runs: readonly RunResult[]): string {
  const untested = runs.filter(isUntested).length;
  const parts = [
    ...(runs.length > untested ? [`${plural(runs.length - untested, "page")} with no other finding`] : []),
    ...(untested > 0 ? [`${plural(untested, "page")} that could not be tested`] : []),
  ];
  return parts.length > 0 ? ` Left out: ${parts.join(", and ")}.` : "";
}

/** Each page becomes a run. One whose faults are all shown better on other pages is left out. */
export async function importFile(file: File): Promise<void> {
  const { report, evidence, manifest } = await readContents(file, file.name);
  const groups = groupFindings(report.runs);
  const results = groups.length > 0 ? [...new Set(groups.map(({ run }) => run))] : report.runs.slice(0, 1);
  if (results.length === 0) throw new Error(`${file.name} holds no run.`);
  if (results.length > MAX_STORED_RUNS) {
    throw new Error(
      `${file.name} has faults on ${results.length} pages, and the panel keeps ${MAX_STORED_RUNS} imported runs. Open its HTML report instead.`,
    );
  }
  const settings = settingsToReplay(report, manifest?.settings);
  const { setup, leftOut } = report;
  let shownId: string | undefined;
  for (const result of results.toReversed()) {
    // Ids are the same on every page, and a fault's evidence is from the page that shows it best.
    const own = evidence.filter(({ findingId }) =>
      groups.some(({ finding, run }) => run === result && finding.id === findingId),
    );
    shownId = (await client.send({ command: "importRun", result, settings, setup, leftOut })).id;
    for (const each of own) await client.send({ command: "importEvidence", runId: shownId, evidence: each });
  }
  await reloadRecords();
  chosenRunId.value = shownId;
  view.value = results.length > 1 ? "Runs" : "Findings";
  const others = describeLeftOut(report.runs.filter((run) => !results.includes(run)));
  say(`Imported ${plural(groups.length, "finding")} on ${plural(results.length, "page")}.${others}`);
}

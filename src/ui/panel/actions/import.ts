import { groupFindings } from "../../../core/findings/group.ts";
import { MAX_STORED_RUNS } from "../../../core/protocol/store-limits.ts";
import { settingsToReplay } from "../../../core/report/bundle/manifest.ts";
import { readContents } from "../../../core/report/read-contents.ts";
import { plural } from "../../../core/trace/plural.ts";
import { say } from "../state/messages.ts";
import { client, reloadRecords } from "../state/records.ts";
import { chosenRunId, view } from "../state/shown.ts";

/** Each page becomes a run. One whose faults are all shown better on other pages is left out. */
export async function importFile(file: File): Promise<void> {
  const { report, evidence, manifest } = await readContents(file, file.name);
  const groups = groupFindings(report.runs);
  const results = groups.length > 0 ? [...new Set(groups.map(({ run }) => run))] : report.runs.slice(0, 1);
  if (results.length === 0) throw new Error(`${file.name} holds no run.`);
  if (results.length > MAX_STORED_RUNS) {
    throw new Error(
      `${file.name} has faults on ${results.length} pages, and the panel keeps ${MAX_STORED_RUNS} runs. Open its HTML report instead.`,
    );
  }
  const settings = settingsToReplay(report, manifest?.settings);
  const { setup, leftOut } = report;
  let shownId: string | undefined;
  for (const result of results.toReversed()) {
    const own = evidence.filter(({ findingId }) => result.findings.some(({ id }) => id === findingId));
    shownId = (await client.send({ command: "importRun", result, evidence: own, settings, setup, leftOut })).id;
  }
  await reloadRecords();
  chosenRunId.value = shownId;
  view.value = results.length > 1 ? "Runs" : "Findings";
  say(`Imported ${plural(groups.length, "finding")} on ${plural(results.length, "page")}.`);
}

import browser from "webextension-polyfill";
import { setupOf } from "../../../core/findings/gate/setup.ts";
import { FINGERPRINT_VERSION, FORMAT_VERSION } from "../../../core/findings/result.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { writeBundle } from "../../../core/report/bundle/write.ts";
import type { Contents, Selection } from "../../../core/report/contents.ts";
import { exportTest, type TestFramework } from "../../../core/report/export-test.ts";
import { type ReportFormat, renderReport } from "../../../core/report/formats.ts";
import { VIEWER_FILE } from "../../../core/report/html.ts";
import { saveFile } from "../../widgets/save-file.ts";
import { client } from "../state/records.ts";
import type { Standing } from "../state/standing.ts";

export type ExportFormat = "bundle" | ReportFormat | TestFramework;

export const EXPORT_FORMATS: Record<ExportFormat, string> = {
  bundle: "Bundle, to view offline and replay (.zip)",
  html: "HTML report",
  markdown: "Markdown, for a pull request",
  playwright: "Playwright test",
  puppeteer: "Puppeteer test",
  sarif: "SARIF",
  junit: "JUnit XML",
  vpat: "VPAT worksheet",
  json: "JSON",
};

const ENDINGS = {
  bundle: "zip",
  html: "html",
  markdown: "md",
  sarif: "sarif",
  junit: "xml",
  vpat: "vpat.html",
  json: "json",
};

export const isTest = (format: ExportFormat): format is TestFramework => !(format in ENDINGS);

const loadViewer = async (): Promise<string> => (await fetch(browser.runtime.getURL(VIEWER_FILE))).text();

/** The run as the panel shows it: a finding that was confirmed since has its new keys and evidence. */
export async function gatherContents(run: RunRecord, items: readonly Standing[]): Promise<Contents> {
  const evidence = await Promise.all(
    items.map(({ evidenceRunId: runId, finding }) =>
      client.send({ command: "getEvidence", runId, findingId: finding.id }),
    ),
  );
  const stats: RunRecord["result"]["stats"] =
    run.status === "running"
      ? { ...run.result.stats, stoppedBecause: "stopped", cause: "It was exported while it ran." }
      : run.result.stats;
  return {
    report: {
      formatVersion: FORMAT_VERSION,
      fingerprintVersion: FINGERPRINT_VERSION,
      tool: { name: "tabwitness", version: browser.runtime.getManifest().version },
      setup:
        run.kind === "imported" ? run.setup : setupOf(run.settings, { viewports: [run.result.viewport ?? []].flat() }),
      leftOut: run.leftOut,
      runs: [{ ...run.result, stats, findings: items.map(({ finding }) => finding) }],
    },
    evidence: evidence.flatMap((each) => each ?? []),
  };
}

/** Gives the name of the file. */
export async function saveExport(
  format: ExportFormat,
  { result, settings, startedAt }: RunRecord,
  contents: Contents,
  selection: Selection,
): Promise<string> {
  if (isTest(format)) {
    const [finding, other] = contents.report.runs
      .flatMap(({ findings }) => findings)
      .filter(({ id }) => selection.findingIds?.includes(id));
    if (!finding || other) throw new Error("A test is for one finding. Choose exactly one.");
    const { fileName, source } = exportTest(format, finding, result, settings);
    return saveFile(fileName, source);
  }
  const options = { ...selection, loadViewer };
  const content =
    format === "bundle"
      ? await writeBundle(contents, { ...options, settings, browser: navigator.userAgent })
      : await renderReport(format, contents, options);
  const host = URL.parse(result.url)?.hostname || "page";
  return saveFile(`tabwitness-${host}-${startedAt.slice(0, 10)}.${ENDINGS[format]}`, content);
}

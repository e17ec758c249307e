import { openAsBlob } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { groupFindings } from "../core/findings/group.ts";
import { isShownByKeys } from "../core/findings/replayable.ts";
import { settingsToReplay } from "../core/report/bundle/manifest.ts";
import type { TestFramework } from "../core/report/export-test.ts";
import { REPORT_FORMATS, type ReportFormat, renderReport as render } from "../core/report/formats.ts";
import { VIEWER_FILE } from "../core/report/html.ts";
import { checkReadable, writeOutput } from "./files.ts";
import { inRepository } from "./folder-names.ts";
import type { Outcome } from "./options.ts";
import { extensionFolder } from "./package.ts";
import { redactorFor } from "./redaction.ts";

/** The file for each format that is wanted, and the folder for each kind of exported test. */
export type ReportPaths = Partial<Record<ReportFormat | "bundle" | `${TestFramework}Tests`, string>>;

const loadViewer = (): Promise<string> => readFile(path.join(extensionFolder, VIEWER_FILE), "utf8");

/** A report that an earlier release wrote may name source files by absolute paths, which only Node can place. */
export const renderReport = (format: ReportFormat, outcome: Outcome): Promise<string> =>
  render(format, { ...outcome, report: redactorFor().redact(outcome.report) }, { loadViewer, inRepository });

/** The bytes of the zip. */
export async function renderBundle(outcome: Outcome): Promise<Uint8Array> {
  const { writeBundle } = await import("../core/report/bundle/write.ts");
  return writeBundle(outcome, { loadViewer, settings: outcome.settings, browser: outcome.browser });
}

async function writeTests(framework: TestFramework, { report, settings }: Outcome, folder: string): Promise<void> {
  const { exportTest } = await import("../core/report/export-test.ts");
  for (const { finding, run } of groupFindings(report.runs)) {
    if (!isShownByKeys(finding)) continue;
    const { fileName, source } = exportTest(framework, finding, run, settingsToReplay(report, settings));
    await writeOutput(path.join(folder, fileName), source);
  }
}

/** One that cannot be written does not keep the others from being written. */
export async function writeReports(outcome: Outcome, paths: ReportPaths): Promise<void> {
  const { bundle, playwrightTests, puppeteerTests } = paths;
  const ends = await Promise.allSettled([
    ...REPORT_FORMATS.map(
      async (format) => paths[format] && writeOutput(paths[format], await renderReport(format, outcome)),
    ),
    bundle && renderBundle(outcome).then((bytes) => writeOutput(bundle, bytes)),
    playwrightTests && writeTests("playwright", outcome, playwrightTests),
    puppeteerTests && writeTests("puppeteer", outcome, puppeteerTests),
  ]);
  const failure = ends.find((end) => end.status === "rejected");
  if (failure) throw failure.reason;
}

/** Opens a bundle or a JSON report. */
export async function readReport(file: string): Promise<Outcome> {
  checkReadable(file);
  const { readContents } = await import("../core/report/read-contents.ts");
  const { report, evidence, manifest } = await readContents(await openAsBlob(file), file);
  return { report, evidence, settings: manifest?.settings, browser: manifest?.browser };
}

import path from "node:path";
import type { Finding } from "../../core/findings/finding.ts";
import { redact } from "../../core/privacy/redactor.ts";
import { BUNDLE_NOTICE } from "../../core/report/bundle/preview.ts";
import { REPORT_FORMATS } from "../../core/report/formats.ts";
import { renderTerminal } from "../../core/report/terminal.ts";
import { checkWritable } from "../files.ts";
import type { Outcome } from "../options.ts";
import { renderReport, writeReports } from "../reports.ts";
import type { OutputFlags } from "./flags.ts";

const STDOUT = "-";

/** Asked before the run, so that a slip here costs neither the run nor one of the `inputs`. */
export function checkOutputs(flags: OutputFlags, inputs: readonly string[]): void {
  if (flags.bundle === STDOUT) throw new Error("A bundle is a zip, and needs a file.");
  const files = [...REPORT_FORMATS, "bundle" as const].flatMap((format) => flags[format] ?? []);
  const taken = new Set(inputs.map((file) => path.resolve(file)));
  for (const file of files) {
    if (taken.has(path.resolve(file))) throw new Error(`"${file}" is given for two things. Each needs its own file.`);
    taken.add(path.resolve(file));
    if (file !== STDOUT) checkWritable(file);
  }
  for (const folder of [flags.playwrightTests, flags.puppeteerTests]) {
    if (folder) checkWritable(path.join(folder, "a-test"));
  }
}

/** For JSON that goes to a CI log, where `##[error]` or `##vso[…]` would be a command. The value stays the same. */
export const withoutLogCommands = (json: string): string => json.replace(/##(?=\w*\[)/g, "#\\u0023");

/** The terminal report gives way to a format that is sent to stdout. */
export async function writeOutputs(outcome: Outcome, flags: OutputFlags, replayed?: readonly Finding[]): Promise<void> {
  const piped = REPORT_FORMATS.find((format) => flags[format] === STDOUT);
  const color = process.stdout.isTTY && process.stdout.hasColors();
  process.stdout.write(
    piped
      ? withoutLogCommands(await renderReport(piped, outcome))
      : renderTerminal(redact(outcome.report), { color, replayed, all: flags.all }),
  );
  await writeReports(outcome, piped ? { ...flags, [piped]: undefined } : flags);
  if (flags.bundle) console.error(`Wrote ${flags.bundle}. ${BUNDLE_NOTICE}`);
}

import { select } from "../../../core/report/contents.ts";
import { chooseFindings } from "../../choose-findings.ts";
import { readReport } from "../../reports.ts";
import type { OutputFlags } from "../flags.ts";
import { checkOutputs, writeOutputs } from "../outputs.ts";

/** The run has had its verdict, so a conversion that works exits 0 whatever the report says. */
export async function reportCommand(
  file: string,
  flags: OutputFlags & { finding?: string[]; screenshots: boolean },
): Promise<void> {
  checkOutputs(flags, [file]);
  const stored = await readReport(file);
  const findingIds = flags.finding && chooseFindings(stored.report, flags.finding);
  await writeOutputs({ ...stored, ...select(stored, { findingIds, screenshots: flags.screenshots }) }, flags);
}

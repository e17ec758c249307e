import { mkdir } from "node:fs/promises";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { checkWritable } from "../node/files.ts";
import type { Outcome } from "../node/options.ts";
import { summarize } from "../report/summary.ts";
import { renderTerminal } from "../report/terminal.ts";
import { describeEnding, oneLine } from "../report/wording.ts";
import { EXIT } from "./exit.ts";
import type { OutputFlags } from "./flags.ts";

export function checkOutputs(flags: OutputFlags): void {
  if (flags.json) checkWritable(flags.json);
}

/** Writes the reports, prints the findings, and sets the exit code unless a signal has. */
export async function conclude({ report }: Outcome, flags: OutputFlags & { requireComplete?: boolean }): Promise<void> {
  process.stdout.write(renderTerminal(report, { color: process.stdout.isTTY && process.stdout.hasColors() }));
  if (flags.json) {
    await mkdir(path.dirname(flags.json), { recursive: true });
    await writeFileAtomic(flags.json, `${JSON.stringify(report, undefined, 2)}\n`);
  }
  if (process.exitCode) return;
  const untested = report.runs.filter(
    ({ stats }) => stats.stoppedBecause !== "complete" && (stats.stoppedBecause !== "budget" || flags.requireComplete),
  );
  for (const run of untested) console.error(oneLine(`error: ${run.url} ${describeEnding(run)}`));
  const { outcome } = summarize(report);
  process.exitCode = untested.length > 0 || outcome === "error" ? EXIT.couldNotRun : EXIT[outcome];
}

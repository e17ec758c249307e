import { createInterface } from "node:readline/promises";
import { withoutUndefined } from "../../../core/files/values.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/report/wording.ts";
import { plural } from "../../../core/trace/plural.ts";
import { findingsToReplay, replay } from "../../replay.ts";
import { readReport } from "../../reports.ts";
import { attend } from "../attend.ts";
import { conclude } from "../conclude.ts";
import type { OutputFlags, RunFlags } from "../flags.ts";
import { checkOutputs } from "../outputs.ts";
import { inputsOf, optionsOf } from "../run-options.ts";

interface ReplayFlags extends RunFlags, OutputFlags {
  url?: string;
  origin?: string;
  finding?: string[];
  text?: string[];
  screenReader?: "orca";
}

async function askForText({ property }: Finding, length: number): Promise<string> {
  const need = oneLine(`The keys of ${property} include ${plural(length, "character")} that a person typed.`);
  if (!process.stdin.isTTY) throw new Error(`${need} Give them with --text.`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return await terminal.question(`${need} Type them: `);
  } finally {
    terminal.close();
  }
}

export async function replayCommand(file: string, flags: ReplayFlags): Promise<void> {
  const { url, origin, screenReader, finding: findings, text: texts = [] } = flags;
  const configured = await optionsOf(flags);
  checkOutputs(flags, inputsOf(flags, configured, [file, url]));
  // The config says how to get into the site. What to look at, and for how long, is the bundle's to say.
  const { ready, exclude, redact, allowRequests, har, storageState, screenshots, setup, customProperties } = configured;
  const typed = await optionsOf({ ...flags, config: false });
  const options = withoutUndefined({
    ...typed,
    ready,
    exclude,
    redact,
    allowRequests,
    har,
    storageState,
    screenshots,
    setup,
    customProperties,
  });
  const source = await readReport(file);
  const replayed = findingsToReplay(source.report, findings).map(({ finding }) => finding);
  for (const { property, prerequisites } of replayed) {
    if (prerequisites?.length) console.error(oneLine(`${property} needs this first: ${prerequisites.join("; ")}`));
  }
  const typedText = (finding: Finding, length: number): string | Promise<string> =>
    texts.shift() ?? askForText(finding, length);
  const outcome = await attend(Boolean(flags.verbose), (live) =>
    replay(source, { ...options, ...live, url, origin, findings, screenReader, typedText }),
  );
  await conclude(outcome, flags, { requireComplete: true, replayed });
}

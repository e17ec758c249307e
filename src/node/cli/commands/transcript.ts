import type { RunResult } from "../../../core/findings/result.ts";
import { oneLine, SILENCE } from "../../../core/report/wording.ts";
import { transcript } from "../../transcript.ts";
import { attend } from "../attend.ts";
import { describeFailure } from "../conclude.ts";
import { EXIT } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { withoutLogCommands } from "../outputs.ts";
import { optionsOf, withoutStepLimit } from "../run-options.ts";

function render({ url, viewport, colorScheme, transcript: heard }: RunResult, isOneOfMany: boolean): string[] {
  if (!heard?.lines.length) return [];
  const setting = isOneOfMany ? ` at ${viewport?.width}x${viewport?.height}, ${colorScheme}` : "";
  const width = String(heard.lines.length - 1).length;
  const lines = heard.lines.map(({ speech, depth }, i) => {
    const margin = heard.order === "tab" ? `${String(i || "").padStart(width)}  ` : "  ".repeat(depth);
    return margin + (speech || SILENCE);
  });
  const order = heard.order === "tab" ? "Tab order" : "Reading order";
  return [`${order} of ${url}${setting} (simulated: real screen readers differ in their words)`, "", ...lines, ""];
}

export async function transcriptCommand(page: string, flags: RunFlags & { read?: true; json?: true }): Promise<void> {
  const options = { ...withoutStepLimit(await optionsOf(flags)), read: flags.read };
  const runs = await attend(Boolean(flags.verbose), (live) => transcript(page, { ...options, ...live }));
  if (flags.json) {
    const transcripts = runs.map(({ url, viewport, colorScheme, transcript: heard }) => ({
      ...{ url, viewport, colorScheme, simulated: true },
      ...heard,
    }));
    console.log(withoutLogCommands(JSON.stringify(transcripts, undefined, 2)));
  } else {
    const lines = runs.flatMap((run) => render(run, runs.length > 1));
    process.stdout.write(lines.map(oneLine).join("\n"));
  }
  for (const warning of new Set(runs.flatMap(({ warnings }) => warnings)))
    console.error(oneLine(`warning: ${warning}`));
  if (process.exitCode) return;
  for (const run of runs.filter(({ stats }) => stats.stoppedBecause !== "complete")) {
    console.error(oneLine(`error: ${describeFailure(run)}`));
    process.exitCode = EXIT.couldNotRun;
  }
}

/** Checks our verdicts on silence against Orca: where we report it, Orca should be silent, and where we pass, speak. */

import path from "node:path";
import { Command } from "commander";
import type { SpokenStep } from "../../src/core/findings/evidence.ts";
import type { Finding } from "../../src/core/findings/finding.ts";
import { spokenLines } from "../../src/core/report/spoken-steps.ts";
import { describeReplay, oneLine } from "../../src/core/report/wording.ts";
import { describeAction } from "../../src/core/trace/action.ts";
import { messageOf } from "../../src/core/trace/message-of.ts";
import { repeated } from "../../src/node/cli/flags.ts";
import type { Outcome } from "../../src/node/options.ts";
import { replay } from "../../src/node/replay.ts";
import { readReport } from "../../src/node/reports.ts";

/** The properties whose fault is that the triggering key says nothing of what it did. */
const SILENT_FAULTS =
  `change-announced progress-announced view-change-orients rejection-explained combobox-active-option
  disclosure-exposes-state expanded-matches-region toggle-exposes-state`.split(/\s+/);

const isSilence = ({ property, tier, trigger, witness }: Finding): boolean =>
  SILENT_FAULTS.includes(property) &&
  tier === "violation" &&
  trigger !== undefined &&
  witness.every((action) => "key" in action || "text" in action);

interface Comparison {
  reported: boolean;
  /** From the first key to the trigger. */
  keys: SpokenStep[];
}

/** A replay may add Tabs to a witness, and other keys after it. */
function keysToTrigger({ witness, trigger = 0 }: Finding, steps: SpokenStep[]): SpokenStep[] {
  const actions = witness.slice(0, trigger + 1).map(describeAction);
  const isTrigger = (action: string): boolean => action === actions.at(-1);
  const last = steps.filter(({ action }) => isTrigger(action))[actions.filter(isTrigger).length - 1];
  return last ? steps.slice(1, steps.indexOf(last) + 1) : [];
}

async function compare(source: Outcome, url: string | undefined): Promise<Comparison[]> {
  const findings = source.report.runs.flatMap((run) => run.findings.filter(isSilence));
  if (findings.length === 0) return [];
  const options = { url, findings: findings.map(({ id }) => id), axe: false, screenshots: false };
  const { report } = await replay(source, { ...options, screenReader: "orca" });
  return report.runs.flatMap(({ url: page, stats, replays = [] }) => {
    if (stats.stoppedBecause !== "complete") throw new Error(`${page} could not be replayed: ${stats.cause}`);
    return replays.flatMap((outcome) => {
      const finding = findings.find(({ id }) => id === outcome.findingId) as Finding;
      const keys = keysToTrigger(finding, outcome.steps ?? []);
      console.log(oneLine(`${finding.property} on ${page}: ${describeReplay(outcome)}`));
      for (const line of spokenLines(keys, finding.id)) console.log(`  ${line}`);
      return outcome.status === "unreachable" ? [] : { reported: outcome.status === "still-fails", keys };
    });
  });
}

function summarize(all: Comparison[]): void {
  const share = <T>(items: T[], test: (item: T) => boolean): string =>
    `${items.filter(test).length} of ${items.length}`;
  const weSpeak = (step?: SpokenStep): boolean => Boolean(step?.speech.length);
  const orcaSpeaks = (step?: SpokenStep): boolean => Boolean(step?.orca?.length);
  const triggers = (reported: boolean): (SpokenStep | undefined)[] =>
    all.filter((each) => each.reported === reported).map(({ keys }) => keys.at(-1));
  // A key may move focus, and so say something, and still leave out the state or the error.
  const [partly, wholly] = [triggers(true).filter(weSpeak), triggers(true).filter((step) => !weSpeak(step))];
  console.log(`\nWhere we report silence, Orca is silent: ${share(wholly, (step) => !orcaSpeaks(step))}`);
  console.log(`Where we report that the key says too little, Orca speaks too: ${share(partly, orcaSpeaks)}`);
  console.log(`Where we pass, Orca speaks: ${share(triggers(false), orcaSpeaks)}`);
  const keys = all.flatMap((each) => each.keys);
  const agree = (step: SpokenStep): boolean => weSpeak(step) === orcaSpeaks(step);
  console.log(`Keys at which both speak or both are silent: ${share(keys, agree)}`);
}

async function main(files: string[], { repaired = [] }: { repaired?: string[] }): Promise<void> {
  // npm runs a script in the package's folder, wherever it was typed.
  process.chdir(path.resolve(process.env.INIT_CWD ?? ""));
  if (repaired.length > 0 && repaired.length !== files.length) throw new Error("Give one --repaired for each report.");
  const all: Comparison[] = [];
  for (const [i, file] of files.entries()) {
    const source = await readReport(file);
    for (const url of new Set([undefined, repaired[i]])) all.push(...(await compare(source, url)));
  }
  if (all.length === 0) throw new Error(`There is no violation of ${SILENT_FAULTS.join(", ")} to replay.`);
  summarize(all);
}

await new Command("npm run orca --")
  .description("Replays witnesses with Orca, and counts the keys at which it agrees with the simulated speech.")
  .argument("<bundle | json...>", "reports whose violations are replayed")
  .option("--repaired <url | file>", "the page without the faults, once for each report", repeated)
  .action(main)
  .parseAsync()
  .catch((error) => {
    console.error(`error: ${messageOf(error)}`);
    process.exitCode = 2;
  });

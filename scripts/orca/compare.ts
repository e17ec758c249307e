/** Checks our verdicts on silence against Orca: where we report it, Orca should be silent, and where we pass, speak. */

import path from "node:path";
import { Command } from "commander";
import type { Browser } from "puppeteer-core";
import type { Finding } from "../../src/core/findings/finding.ts";
import { oneLine, SILENCE } from "../../src/core/report/wording.ts";
import { describeAction } from "../../src/core/trace/action.ts";
import { messageOf } from "../../src/core/trace/message-of.ts";
import { check } from "../../src/node/check.ts";
import { repeated } from "../../src/node/cli/flags.ts";
import { withPages } from "../../src/node/pages.ts";
import { readReport } from "../../src/node/reports.ts";
import { Desktop } from "./desktop.ts";
import { type Keystroke, listen, openBrowser } from "./listen.ts";

/** The properties whose fault is that the triggering key says nothing of what it did. */
const SILENT_FAULTS =
  `change-announced progress-announced view-change-orients rejection-explained combobox-active-option
  disclosure-exposes-state expanded-matches-region toggle-exposes-state`.split(/\s+/);

type Witnessed = Omit<Finding, "witness"> & { witness: Keystroke[]; trigger: number };

const isSilence = (finding: Finding): finding is Witnessed =>
  SILENT_FAULTS.includes(finding.property) &&
  finding.tier === "violation" &&
  finding.trigger !== undefined &&
  finding.witness.every((action) => "key" in action || "text" in action);

interface Comparison {
  reported: boolean;
  /** For each key up to the trigger: whether our transcript has words, and whether Orca has. */
  keys: { ours: boolean; orca: boolean }[];
}

async function compare(desktop: Desktop, browser: Browser, page: string, finding: Witnessed): Promise<Comparison> {
  const { property, witness, trigger } = finding;
  const ours: string[][] = [];
  const { report } = await check(page, witness, {
    ...{ axe: false, screenshots: false, budgetMs: 120_000 },
    onEvent: (event) => event.type === "step" && ours.push(event.entry.speech),
  });
  const [run] = report.runs;
  if (run?.stats.stoppedBecause !== "complete") throw new Error(`${page} could not be checked: ${run?.stats.cause}`);
  const reported = run.findings.some((each) => each.property === property);
  const keys = witness.slice(0, trigger + 1);
  const orca = await withPages([page], ([served]) => listen(desktop, browser, served?.url ?? page, keys));

  console.log(oneLine(`${property} is ${reported ? "reported" : "not reported"} on ${page}`));
  const said = (words: string[] = []): string => words.join(" ") || SILENCE;
  // The first step is the load.
  for (const [i, key] of keys.entries())
    console.log(`  ${oneLine(`${describeAction(key)} | ours: ${said(ours[i + 1])} | Orca: ${said(orca[i])}`)}`);
  return { reported, keys: orca.map((words, i) => ({ ours: Boolean(ours[i + 1]?.length), orca: words.length > 0 })) };
}

function summarize(all: Comparison[]): void {
  const share = <T>(items: T[], test: (item: T) => boolean): string =>
    `${items.filter(test).length} of ${items.length}`;
  const speaks = ({ keys }: Comparison): boolean => keys.at(-1)?.orca === true;
  const [reported, passed] = [all.filter((each) => each.reported), all.filter((each) => !each.reported)];
  // A key may move focus, and so say something, and still leave out the state or the error.
  const [partly, wholly] = [true, false].map((ours) => reported.filter(({ keys }) => keys.at(-1)?.ours === ours));
  console.log(`\nWhere we report silence, Orca is silent: ${share(wholly ?? [], (each) => !speaks(each))}`);
  console.log(`Where we report that the key says too little, Orca speaks too: ${share(partly ?? [], speaks)}`);
  console.log(`Where we pass, Orca speaks: ${share(passed, speaks)}`);
  const keys = all.flatMap((each) => each.keys);
  console.log(`Keys at which both speak or both are silent: ${share(keys, ({ ours, orca }) => ours === orca)}`);
}

async function main(files: string[], { repaired = [] }: { repaired?: string[] }): Promise<void> {
  // npm runs a script in the package's folder, wherever it was typed.
  process.chdir(path.resolve(process.env.INIT_CWD ?? ""));
  if (repaired.length > 0 && repaired.length !== files.length) throw new Error("Give one --repaired for each report.");
  const trials: [string, Witnessed][] = [];
  for (const [i, file] of files.entries()) {
    for (const { url, findings } of (await readReport(file)).report.runs)
      for (const finding of findings.filter(isSilence))
        for (const page of [url, repaired[i] ?? []].flat()) trials.push([page, finding]);
  }
  if (trials.length === 0) throw new Error(`There is no violation of ${SILENT_FAULTS.join(", ")} to replay.`);

  const desktop = new Desktop();
  let browser: Browser | undefined;
  try {
    await desktop.start();
    browser = await openBrowser(desktop);
    const all: Comparison[] = [];
    for (const [page, finding] of trials) all.push(await compare(desktop, browser, page, finding));
    summarize(all);
  } finally {
    await browser?.close();
    await desktop.stop();
  }
}

await new Command("npm run orca --")
  .description(
    "Replays witnesses under Orca. Only HTTP writes are held back here, so use pages that are made for tests.",
  )
  .argument("<bundle | json...>", "reports whose violations are replayed")
  .option("--repaired <url | file>", "the page without the faults, once for each report", repeated)
  .action(main)
  .parseAsync()
  .catch((error) => {
    console.error(`error: ${messageOf(error)}`);
    process.exitCode = 2;
  });

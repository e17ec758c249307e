/** Runs in a tab that a test already has open, whichever library drives it. */

import type { Finding } from "../core/findings/finding.ts";
import { knownFindings } from "../core/findings/gate/baseline.ts";
import { applyGate } from "../core/findings/gate/gate.ts";
import { whyUntested } from "../core/findings/verdict.ts";
import { settingsSchema } from "../core/settings/settings.ts";
import type { WitnessAction } from "../core/trace/action.ts";
import type { NodeClient } from "./client.ts";
import { followRun, type StartCommand } from "./follow-run.ts";
import { loadPolicy } from "./gate.ts";
import { witnessOf } from "./keys.ts";
import type { Outcome, TabOptions } from "./options.ts";
import { outcomeOf } from "./outcome.ts";
import { redactorFor, redactRun } from "./redaction.ts";
import { resolveOptions } from "./resolve-options.ts";
import { forSnapshot, snapshotText } from "./snapshot.ts";

export interface OpenTab {
  client: NodeClient;
  tabId: number;
  url: string;
}

/** A test must not pass on a page that was never tested, so this rejects where a run over many pages would go on. */
async function runInTab(
  { client, tabId, url }: OpenTab,
  task: StartCommand["task"],
  given: TabOptions,
  onStarted?: () => void,
): Promise<Outcome> {
  const options = await resolveOptions(given);
  const policy = await loadPolicy(options);
  const known = policy.baseline && !options.fromHere ? knownFindings(policy.baseline, url) : [];
  const redactor = redactorFor();
  const { page } = redactor.redact({ page: url });
  const ran = await followRun(
    client,
    { tabId, task: task.kind === "explore" ? { ...task, known } : task, settings: settingsSchema.parse(options) },
    {
      signal: options.signal,
      customProperties: options.customProperties,
      recordings: options.recordings,
      onEvent({ runId, tabId, ...event }) {
        if (event.type === "started") onStarted?.();
        else if (event.type !== "ended") options.onEvent?.({ ...redactor.redact(event), page });
      },
    },
  );
  const finished = redactRun(ran, redactor);
  // A run that its caller stopped resolves with what it has.
  const cause = finished.result.stats.stoppedBecause === "stopped" ? undefined : whyUntested(finished.result);
  if (cause !== undefined) throw new Error(`${page} could not be tested: ${cause}`);
  const outcome = outcomeOf([finished], options);
  return { ...outcome, report: applyGate(outcome.report, policy) };
}

export const exploreTab = (tab: OpenTab, options: TabOptions = {}): Promise<Outcome> =>
  runInTab(tab, { kind: "explore" }, { fromHere: true, ...options });

export const checkTab = async (
  tab: OpenTab,
  keys: string | readonly WitnessAction[],
  options: TabOptions = {},
): Promise<Outcome> => runInTab(tab, { kind: "check", witness: witnessOf(keys) }, { fromHere: true, ...options });

export const replayInTab = (tab: OpenTab, findings: readonly Finding[], options: TabOptions = {}): Promise<Outcome> =>
  runInTab(tab, { kind: "replay", findings: [...findings] }, options);

export async function snapshotTab(tab: OpenTab, options: TabOptions = {}): Promise<string> {
  const { report } = await runInTab(tab, { kind: "snapshot" }, { fromHere: true, ...forSnapshot(options) });
  return report.runs.map(snapshotText).join("");
}

/** Resolves, once the watch has begun, to the function that ends it. */
export async function watchTab(tab: OpenTab, options: TabOptions = {}): Promise<() => Promise<Outcome>> {
  const stop = new AbortController();
  let outcome: Promise<Outcome>;
  await new Promise<unknown>((resolve, reject) => {
    outcome = runInTab(tab, { kind: "watch" }, { ...options, signal: stop.signal }, () => resolve(undefined));
    outcome.then(resolve, reject);
  });
  return () => {
    stop.abort();
    return outcome;
  };
}

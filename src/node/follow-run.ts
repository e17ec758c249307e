import type { Evidence } from "../core/findings/evidence.ts";
import { emptyResult, type RunResult } from "../core/findings/result.ts";
import type { Recording } from "../core/guard/recordings.ts";
import { ruleOf } from "../core/properties/index.ts";
import type { Property } from "../core/properties/property.ts";
import type { BrowseOrder, BrowseReply } from "../core/protocol/browsing.ts";
import type { Command, WorkerEvent } from "../core/protocol/commands.ts";
import type { Frontier } from "../core/protocol/frontier.ts";
import { messageOf } from "../core/trace/message-of.ts";
import type { NodeClient } from "./client.ts";
import { judgeWith } from "./custom-properties.ts";

export type StartCommand = Extract<Command, { command: "start" }>;

export interface FollowOptions {
  /** Stops the run, which keeps what it found. */
  signal?: AbortSignal;
  onEvent?(event: WorkerEvent): void;
  /** They judge the run's steps here, in Node. */
  customProperties?: readonly Property[];
  /** Answers for the run's held writes. */
  recordings?: Recording[];
  /** For a `browse` task: hears how the last order went, and gives the next. */
  steer?(reply: BrowseReply): Promise<BrowseOrder>;
  /** For a replay with a screen reader: what that has said since the last call. */
  listen?(): Promise<string[]>;
}

export interface FinishedRun {
  /** Absent when the run never started. */
  runId?: string;
  result: RunResult;
  evidence: Evidence[];
  /** Where a guided search left off. */
  frontier?: Frontier;
  /** Its name and version. */
  browser?: string;
}

export const untestedResult = (url: string, cause: string): RunResult => ({
  ...emptyResult(url),
  stats: { steps: 0, states: 0, durationMs: 0, stoppedBecause: "error", cause },
});

/** Starts a run and waits for its end. It never rejects: if the browser dies, the result has what was heard so far. */
export async function followRun(
  client: NodeClient,
  start: Omit<StartCommand, "command">,
  { signal, onEvent, customProperties = [], recordings, steer, listen }: FollowOptions = {},
): Promise<FinishedRun> {
  const heard = untestedResult(start.url ?? "", "");
  const evidence = new Map<string, Evidence>();
  const done = new AbortController();
  let runId: string | undefined;
  let frontier: Frontier | undefined;
  const custom = customProperties.filter(({ id }) => !start.settings.disabled?.includes(id));
  const judge = judgeWith(custom);
  const task = custom.length > 0 ? { ...start.task, customRules: custom.map(ruleOf) } : start.task;

  const ended = new Promise<RunResult>((resolve) => {
    const fail = (error: unknown): void => resolve({ ...heard, stats: { ...heard.stats, cause: messageOf(error) } });
    const answerWith = (answering: Promise<unknown> | undefined): unknown =>
      answering?.then((answer) => client.send({ command: "advance", runId: runId as string, answer })).catch(fail);
    const whenAborted = (source: AbortSignal | undefined, react: () => void): void =>
      source?.aborted ? react() : source?.addEventListener("abort", react, { signal: done.signal });
    const unsubscribe = client.subscribe((event) => {
      if (event.tabId !== start.tabId) return;
      runId = event.runId;
      if (event.type === "judge") {
        client.send({ command: "advance", runId, answer: judge(event.step, event.commit) }).catch(fail);
        return;
      }
      if (event.type === "frontier") {
        frontier = event.frontier;
        return;
      }
      if (event.type === "listening") return void answerWith(listen?.());
      if (event.type === "browsed") answerWith(steer?.(event.reply));
      onEvent?.(event);
      if (event.type === "ended") resolve(event.record.result);
      if (event.type === "progress") {
        const { steps, states, elapsedMs } = event.progress;
        Object.assign(heard.stats, { steps, states, durationMs: elapsedMs });
      }
      if (event.type === "finding") {
        heard.findings = [...heard.findings.filter(({ id }) => id !== event.finding.id), event.finding];
        heard.rules = [...heard.rules.filter(({ id }) => id !== event.rule.id), event.rule];
        if (event.evidence) evidence.set(event.finding.id, event.evidence);
      }
    });
    whenAborted(done.signal, unsubscribe);
    whenAborted(client.lost, () => fail(client.lost.reason));
    // The worker obeys commands in the order in which they are sent.
    if (recordings) client.send({ command: "lendRecordings", tabId: start.tabId, recordings }).catch(fail);
    client.send({ command: "start", ...start, task }).then(({ id }) => {
      whenAborted(signal, () => client.send({ command: "stop", runId: id }).catch(fail));
    }, fail);
  });

  const result = await ended;
  done.abort();
  return { runId, result, frontier, evidence: result.findings.flatMap(({ id }) => evidence.get(id) ?? []) };
}

import { z } from "zod";
import { messageOf } from "../browser/debugger-session.ts";
import { refusalOf } from "../browser/refusal.ts";
import { RunEnd } from "../browser/run-end.ts";
import type { Evidence, TimelineEntry } from "../findings/evidence.ts";
import type { RunContext } from "./context.ts";
import { driveTab } from "./drive-tab.ts";
import { type Client, commandSchema, type RunRecord, type WorkerEvent } from "./protocol.ts";
import { watchTab } from "./watch-tab.ts";

export function createService(): Client {
  const listeners = new Set<(event: WorkerEvent) => void>();
  const runs = new Map<
    string,
    {
      record: RunRecord;
      abort: AbortController;
      advance?: () => void;
      evidence: Map<string, Evidence>;
      timeline: TimelineEntry[];
    }
  >();
  const broadcast = (event: WorkerEvent): void => {
    for (const listener of listeners) listener(event);
  };
  async function handle(input: unknown): Promise<unknown> {
    const parsed = commandSchema.safeParse(input);
    if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
    const command = parsed.data;
    const known = "runId" in command ? runs.get(command.runId) : undefined;
    switch (command.command) {
      case "start": {
        const { tabId, task, settings } = command;
        const url = command.url ?? (await chrome.tabs.get(tabId)).url ?? "";
        const refusal = await refusalOf(url);
        if (refusal) throw new Error(refusal);
        if ([...runs.values()].some(({ record }) => record.tabId === tabId && record.status === "running")) {
          throw new Error("Another run holds this tab. Stop it first.");
        }
        const record: RunRecord = {
          id: crypto.randomUUID(),
          tabId,
          kind: task.kind,
          startedAt: new Date().toISOString(),
          status: "running",
          settings,
          result: {
            url,
            finalUrl: url,
            findings: [],
            rules: [],
            properties: {},
            blocked: [],
            warnings: [],
            links: [],
            stats: { steps: 0, states: 0, durationMs: 0, stoppedBecause: "complete" },
          },
        };
        const run: NonNullable<typeof known> = {
          record,
          abort: new AbortController(),
          evidence: new Map(),
          timeline: [],
        };
        runs.set(record.id, run);
        const ids = { runId: record.id, tabId };
        const context: RunContext = {
          tabId,
          url,
          settings,
          signal: run.abort.signal,
          result: record.result,
          emit(event) {
            if (event.type === "step") run.timeline.push(event.entry);
            if (event.type === "finding" && event.evidence) run.evidence.set(event.finding.id, event.evidence);
            broadcast({ ...ids, ...event });
          },
          advanced: () =>
            new Promise((resolve) => {
              run.advance = resolve;
            }),
        };
        broadcast({ ...ids, type: "started", record });
        const began = performance.now();
        void (task.kind === "watch" ? watchTab(context) : driveTab(task, context, (reason) => run.abort.abort(reason)))
          .catch((error) => {
            record.result.stats.stoppedBecause = error instanceof RunEnd ? error.because : "error";
            record.result.stats.cause = messageOf(error);
          })
          .then(() => {
            run.abort.abort(new RunEnd("stopped", "The run has ended."));
            record.result.stats.durationMs = Math.round(performance.now() - began);
            record.status = "ended";
            broadcast({ ...ids, type: "ended", record });
          });
        return record;
      }
      case "stop":
        return known?.abort.abort(new RunEnd("stopped", "Stopped on request."));
      case "advance":
        return known?.advance?.();
      case "listRuns":
        return [...runs.values()].map(({ record }) => record).reverse();
      case "getRun":
        return known?.record;
      case "getEvidence":
        return known?.evidence.get(command.findingId);
      case "getTimeline":
        return known?.timeline ?? [];
      default:
        throw new Error(`"${command.command}" is not built yet.`);
    }
  }
  return {
    send: handle as Client["send"],
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

import { z } from "zod";
import {
  type Client,
  type Command,
  commandSchema,
  type Replies,
  type RunRecord,
  type WorkerEvent,
} from "../core/protocol/commands.ts";
import { lendRecordings } from "./lent-recordings.ts";
import { Runs } from "./runs.ts";
import { TabSecrets } from "./tab-secrets.ts";

export interface Service extends Client {
  /** The runs under way, once those of an earlier worker are recovered. */
  running(): Promise<RunRecord[]>;
  watchIn(tabId: number): Promise<RunRecord | undefined>;
}

async function obey(runs: Runs, command: z.output<typeof commandSchema>): Promise<unknown> {
  switch (command.command) {
    case "start":
      return runs.start(command.tabId, command.url, command.task, command.settings, command.secrets);
    case "lendRecordings":
      return lendRecordings(command.tabId, command.recordings);
    case "getSecrets":
      return (await TabSecrets.load(command.tabId)).texts;
    case "stop":
      return runs.stop(command.runId);
    case "advance":
      return runs.advance(command.runId, command.answer);
    case "resume":
      return runs.resume(command.runId, command.tabId);
    case "listRuns":
      return runs.list();
    case "getRun":
      return runs.get(command.runId);
    case "getEvidence":
      return runs.evidence(command.runId, command.findingId);
    case "getTimeline":
      return runs.timeline(command.runId);
    case "clearRuns":
      return runs.clear();
    case "importRun":
      return runs.import(command.result, command.evidence, command.timeline, command.settings, {
        setup: command.setup,
        leftOut: command.leftOut,
      });
    case "importEvidence":
      return runs.importEvidence(command.runId, command.evidence);
  }
}

/** The worker's side of the protocol. */
export function createService(): Service {
  const listeners = new Set<(event: WorkerEvent) => void>();
  const runs = new Runs((event) => {
    for (const listener of [...listeners]) listener(event);
  });
  // With no store there is nothing to recover, and new runs can still be made.
  const recovered = runs.recover().catch(console.error);

  return {
    async send<C extends Command>(command: C): Promise<Replies[C["command"]]> {
      const parsed = commandSchema.safeParse(command);
      if (!parsed.success) throw new Error(`The command is not valid.\n${z.prettifyError(parsed.error)}`);
      await recovered;
      return (await obey(runs, parsed.data)) as Replies[C["command"]];
    },
    subscribe(listener): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    async running(): Promise<RunRecord[]> {
      await recovered;
      return runs.running;
    },
    async watchIn(tabId): Promise<RunRecord | undefined> {
      await recovered;
      return runs.running.find((run) => run.kind === "watch" && run.tabId === tabId);
    },
  };
}

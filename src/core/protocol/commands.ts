/**
 * How the panel, the popup and Node talk to the worker. Extension pages use a port named `CLIENT_PORT`; Node, which has
 * the worker's DevTools session, calls `globalThis.tabwitness` and hears events through the binding `NODE_BINDING`.
 */
import { z } from "zod";
import { type Evidence, evidenceSchema, type TimelineEntry, timelineEntrySchema } from "../findings/evidence.ts";
import { type GatedReport, gatedReportSchema, type Setup, setupSchema } from "../findings/gated-report.ts";
import { type RunResult, runResultSchema } from "../findings/result.ts";
import { recordingSchema } from "../guard/recordings.ts";
import { type Settings, settingsSchema } from "../settings/settings.ts";
import { type Pause, type RunEvent, type Task, taskSchema } from "./task.ts";

export const CLIENT_PORT = "client";
export const NODE_BINDING = "tabwitnessEvent";

const runId = z.string();
const tabId = z.int();

export const commandSchema = z.discriminatedUnion("command", [
  /** Loads `url` in the tab, or without one uses the page that is there. Fails with the reason if it cannot start. */
  z.object({
    command: z.literal("start"),
    tabId,
    url: z.string().optional(),
    task: taskSchema,
    settings: settingsSchema,
    /** Texts for pictures to mask. The client redacts them from the rest itself, once it has followed the links. */
    secrets: z.array(z.string()).default([]),
  }),
  /** For the next run in the tab. */
  z.object({ command: z.literal("lendRecordings"), tabId, recordings: z.array(recordingSchema) }),
  /** The texts that the worker redacts in the tab, for a client that will give them back as `secrets`. */
  z.object({ command: z.literal("getSecrets"), tabId }),
  z.object({ command: z.literal("stop"), runId }),
  /** `answer` is for a run that has asked its client something. */
  z.object({ command: z.literal("advance"), runId, answer: z.unknown().optional() }),
  /** Goes on with a run that did not complete, under the same id, keeping what it found. */
  z.object({ command: z.literal("resume"), runId, tabId }),
  /** Newest first. */
  z.object({ command: z.literal("listRuns") }),
  z.object({ command: z.literal("getRun"), runId }),
  z.object({ command: z.literal("getEvidence"), runId, findingId: z.string() }),
  z.object({ command: z.literal("getTimeline"), runId }),
  /** Removes every run but those under way. */
  z.object({ command: z.literal("clearRuns") }),
  /** Keeps a run from a bundle among the past runs. */
  z.object({
    command: z.literal("importRun"),
    result: runResultSchema,
    evidence: z.array(evidenceSchema).default([]),
    timeline: z.array(timelineEntrySchema).default([]),
    settings: settingsSchema.prefault({}),
    setup: setupSchema.optional(),
    leftOut: gatedReportSchema.shape.leftOut,
  }),
  /** One finding's at a time, since the browser limits a message to 64 MiB. */
  z.object({ command: z.literal("importEvidence"), runId, evidence: evidenceSchema }),
]);

export type Command = z.input<typeof commandSchema>;

export interface RunRecord {
  id: string;
  /** -1 for an imported run. */
  tabId: number;
  kind: Task["kind"] | "imported";
  /** ISO 8601. */
  startedAt: string;
  /** `interrupted`: the worker or the browser stopped under it. */
  status: "running" | "ended" | "interrupted";
  settings: Settings;
  /** Of an imported run, whose `settings` are only those that a replay needs. */
  setup?: Setup;
  /** Of an imported run: what its file had left out. */
  leftOut?: GatedReport["leftOut"];
  /** It has been resumed, and so holds its writes whatever `settings` say of its first part. */
  isResumed?: boolean;
  /** While it waits, for a client that comes late. */
  pause?: Pause;
  /** What is known so far, while it runs. */
  result: RunResult;
}

export interface Replies {
  start: RunRecord;
  lendRecordings: undefined;
  getSecrets: string[];
  stop: undefined;
  advance: undefined;
  resume: RunRecord;
  listRuns: RunRecord[];
  getRun: RunRecord | undefined;
  getEvidence: Evidence | undefined;
  getTimeline: TimelineEntry[];
  clearRuns: undefined;
  importRun: RunRecord;
  importEvidence: undefined;
}

/** Every client hears every run. */
export type WorkerEvent = { runId: string; tabId: number } & (
  | RunEvent
  | { type: "started"; record: RunRecord }
  | { type: "ended"; record: RunRecord }
);

export interface Client {
  send<C extends Command>(command: C): Promise<Replies[C["command"]]>;
  /** Returns the function that unsubscribes. */
  subscribe(listener: (event: WorkerEvent) => void): () => void;
}

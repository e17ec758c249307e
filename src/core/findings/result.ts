import { z } from "zod";
import { rectSchema } from "../trace/schema/node.ts";
import { checksSchema } from "./checks.ts";
import { spokenStepSchema } from "./evidence.ts";
import { findingSchema, ruleSchema } from "./finding.ts";
import { journeyResultSchema } from "./journey-result.ts";

export const FORMAT_VERSION = 1;
export const FINGERPRINT_VERSION = 1;

const count = z.int().nonnegative();

const tallySchema = z.object({ triggered: count, held: count, violated: count, inconclusive: count });

/** The reason for skipping a control that the search saw, and whose keys did not lead to it a second time. */
export const NOT_REACHED_AGAIN = "it could not be reached again";

const coverageSchema = z.object({
  seen: count,
  exercised: count,
  /** Left alone because others from the same template were exercised. */
  sampled: count,
  skipped: z.array(z.object({ role: z.string(), name: z.string(), reason: z.string() })),
  /** Controls after which the page waited for a write that was held back. What lies behind them is untested. */
  behindWrites: z.array(z.object({ role: z.string(), name: z.string() })).optional(),
  /** The page opens with a modal that no key closed, so the controls behind it are not counted. */
  behindModal: z.literal(true).optional(),
});

const writesSchema = z.array(z.object({ method: z.string(), endpoint: z.string(), count }));

const replayOutcomeSchema = z.object({
  findingId: z.string(),
  status: z.enum(["still-fails", "fixed", "unreachable"]),
  /** For `unreachable`: the witness action, counted from 1, at which the page differed, and how. */
  step: count.optional(),
  /** A `fixed` has one if it is no proof of a repair. */
  reason: z.string().optional(),
  /** Of a replay with a screen reader: each of its steps. */
  steps: z.array(spokenStepSchema).optional(),
});

const transcriptLineSchema = z.object({
  /** Empty at a Tab stop that is hidden from screen readers. */
  speech: z.string(),
  /** In the reading order: how many landmarks, lists and groups it is in. */
  depth: count,
  /** Absent for plain text. */
  role: z.string().optional(),
  name: z.string().optional(),
});

/** The top of the page as it loads. */
const pageMapSchema = z.object({
  /** A JPEG data URL of the viewport, with nothing drawn on it. A JSON report leaves it out. */
  screenshot: z.string().optional(),
  viewport: z.object({ width: z.number(), height: z.number() }),
  /** Where Tab went, in order. Only those in the viewport have a rectangle. */
  stops: z.array(z.object({ role: z.string(), name: z.string(), rect: rectSchema.optional() })),
  /** Where each finding's element is or, for one that keys must reveal, the control that they begin on. */
  marks: z.array(z.object({ findingId: z.string(), rect: rectSchema })),
});

const keyboardSnapshotSchema = z.object({
  title: z.string(),
  /** What has focus before the first key. */
  speech: z.string(),
  /** What is said of each Tab stop. */
  lines: z.array(z.string()),
  /** Tab came round without reaching the end of the page. */
  isClosed: z.boolean(),
  /** One of each kind. A press has a line for each effect, and at depth 1 it follows the press before it. */
  controls: z.array(
    z.object({
      speech: z.string(),
      presses: z.array(z.object({ key: z.string(), depth: count, lines: z.array(z.string()) })),
    }),
  ),
});

export const runResultSchema = z.object({
  /** As given. */
  url: z.string(),
  finalUrl: z.string(),
  viewport: z.object({ width: z.number(), height: z.number() }).optional(),
  colorScheme: z.enum(["light", "dark"]).optional(),
  findings: z.array(findingSchema),
  /** Every property that was on, and each axe rule that has a finding. */
  rules: z.array(ruleSchema),
  /** By property id. */
  properties: z.record(z.string(), tallySchema),
  coverage: coverageSchema.optional(),
  pageMap: pageMapSchema.optional(),
  checks: checksSchema.optional(),
  /** Writes that the guards held back. */
  blocked: writesSchema,
  /** Writes that the first load made, on the real stores and before any key. */
  startUpWrites: writesSchema.optional(),
  /** Limits met, and risks that the guards cannot stop, in words. */
  warnings: z.array(z.string()),
  /** Other documents on this origin that the page links to. */
  links: z.array(z.string()),
  /** The names of the links in each navigation landmark of the loaded page, to compare with other pages. */
  navigation: z.array(z.object({ signature: z.string(), name: z.string(), links: z.array(z.string()) })).optional(),
  /** Of a transcript task. It is simulated, and its first line is what the load says. */
  transcript: z.object({ order: z.enum(["tab", "reading"]), lines: z.array(transcriptLineSchema) }).optional(),
  keyboardSnapshot: keyboardSnapshotSchema.optional(),
  replays: z.array(replayOutcomeSchema).optional(),
  journey: journeyResultSchema.optional(),
  stats: z.object({
    steps: count,
    /** The steps of the search alone, without replays: the same on a fast machine and a slow one. */
    searchSteps: count.optional(),
    /** axe-core's share of the budget ran out, so a faster machine may find more with it. */
    axeCutShort: z.boolean().optional(),
    /** A script or a request failed, and part of the page went on showing that it was loading. */
    partlyLoaded: z.boolean().optional(),
    states: count,
    durationMs: z.number(),
    /** Where that time went. The rest went to judging the steps and planning. */
    timeMs: z.partialRecord(z.enum(["loads", "keys", "waits", "axe", "pictures"]), z.number()).optional(),
    stoppedBecause: z.enum(["complete", "budget", "stopped", "error"]),
    /** Why it was stopped, or the error, in words. */
    cause: z.string().optional(),
  }),
});

export const reportSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  fingerprintVersion: z.int().positive(),
  tool: z.object({ name: z.literal("tabwitness"), version: z.string() }),
  runs: z.array(runResultSchema),
});

export type Tally = z.infer<typeof tallySchema>;
export type Coverage = z.infer<typeof coverageSchema>;
export type PageMap = z.infer<typeof pageMapSchema>;
export type ReplayOutcome = z.infer<typeof replayOutcomeSchema>;
export type TranscriptLine = z.infer<typeof transcriptLineSchema>;
export type KeyboardSnapshot = z.infer<typeof keyboardSnapshotSchema>;
export type RunResult = z.infer<typeof runResultSchema>;
export type Report = z.infer<typeof reportSchema>;

export const emptyResult = (url: string): RunResult => ({
  url,
  finalUrl: url,
  findings: [],
  rules: [],
  properties: {},
  blocked: [],
  warnings: [],
  links: [],
  stats: { steps: 0, states: 0, durationMs: 0, stoppedBecause: "complete" },
});

import { z } from "zod";
import type { Evidence, TimelineEntry } from "../findings/evidence.ts";
import { type Finding, findingSchema, type Rule, ruleSchema } from "../findings/finding.ts";
import { journeyTaskSchema } from "../journey/format.ts";
import type { Step } from "../trace/observation.ts";
import { witnessActionSchema } from "../trace/schema/step.ts";
import type { BrowseReply } from "./browsing.ts";
import { type Frontier, frontierSchema } from "./frontier.ts";

const workSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("explore"),
    /** Findings whose witnesses are replayed if the search does not find them. The result's `replays` has them all. */
    known: z.array(findingSchema).default([]),
    /** The part of the budget that is kept for those replays. */
    replayMs: z.number().optional(),
    /** Where an earlier part of this run left off. */
    frontier: frontierSchema.optional(),
    /** What the run's earlier pages taught, from `lessonsOf`. */
    lessons: z.array(z.string()).optional(),
  }),
  z.object({ kind: z.literal("check"), witness: z.array(witnessActionSchema) }),
  /** Serves Replay, Re-check and Confirm. The result's findings are those that still fail. */
  z.object({
    kind: z.literal("replay"),
    findings: z.array(findingSchema),
    /** Of the other findings of their run, so that a like element's fault is not taken for one of these. */
    otherIds: z.array(z.string()).optional(),
    /** `watchable` pauses between keys; `step` waits for an `advance` command before each. Both wait for one after the last. */
    pace: z.enum(["fast", "watchable", "step"]).default("fast"),
    shrink: z.boolean().default(false),
    /** Those of the witnesses' texts that a person supplied in the place of what they had typed. */
    secrets: z.array(z.string()).optional(),
    /** The client runs this screen reader, and must answer each `listening` event. */
    screenReader: z.literal("orca").optional(),
  }),
  z.object({ kind: z.literal("transcript"), order: z.enum(["tab", "reading"]) }),
  z.object({ kind: z.literal("snapshot") }),
  z.object({ kind: z.literal("watch") }),
  journeyTaskSchema,
  /** The client steers it, by answering each `browsed` event. */
  z.object({ kind: z.literal("browse") }),
]);

/** With `customRules`, the client must answer each `judge` event. */
export const taskSchema = workSchema.and(z.object({ customRules: z.array(ruleSchema).optional() }));

export type Task = z.infer<typeof taskSchema>;
export type ExploreTask = Omit<Extract<Task, { kind: "explore" }>, "kind">;

/** The texts that a task types and that no output may hold. */
export function secretsOf(task: z.input<typeof taskSchema>): string[] {
  return "secrets" in task ? Object.values(task.secrets ?? []) : [];
}

export interface Progress {
  steps: number;
  states: number;
  elapsedMs: number;
  /** What the run is doing now, in a few words. */
  activity: string;
  /** Of a guided search. More become known as it goes. */
  controls?: { done: number; known: number };
}

/** A replay waits for `advance`. */
export interface Pause {
  /** The action that it will then make. Without one it has its verdict, and will give the page back. */
  next?: string;
}

/** What a run tells whoever follows it, as it goes. */
export type RunEvent =
  | { type: "progress"; progress: Progress }
  /** Where a guided search stands, now and then and at its end. */
  | { type: "frontier"; frontier: Frontier }
  | { type: "step"; entry: TimelineEntry }
  /** Sent again, under the same id, when its count, tier or witness changes. */
  | { type: "finding"; finding: Finding; rule: Rule; evidence?: Evidence }
  /** In Watch: the page has answered the last input. If that looks wrong, the patient wait will decide. */
  | { type: "settled"; suspect: boolean }
  /** In Watch, where a `step` comes only once it is over: what a screen reader has said of it so far. */
  | { type: "speech"; action: string; speech: string[] }
  /** Waits for the client's `Judgement` of a step. `commit`: the step that it judged last stands. */
  | { type: "judge"; step: Step; commit: boolean }
  /** Waits for what the client's screen reader has said since the last such event. */
  | { type: "listening" }
  /** Waits for the next `BrowseOrder`. */
  | { type: "browsed"; reply: BrowseReply }
  | ({ type: "paused" } & Pause);

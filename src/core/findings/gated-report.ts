import { z } from "zod";
import { reportSchema } from "./result.ts";

export const gateModeSchema = z.enum(["off", "report", "ratchet", "enforce"]);

const gateDecisionSchema = z.object({
  /** How it compares with the baseline. Absent when there is none. */
  status: z.enum(["new", "newly-reached", "setup-changed", "known", "ignored"]).optional(),
  fails: z.boolean(),
  /** Why it does or does not fail the run, in words. */
  reason: z.string().optional(),
});

/** A baseline entry that this run did not report. */
const absentFindingSchema = z.object({
  id: z.string(),
  property: z.string(),
  target: z.string(),
  status: z.enum(["fixed", "not-exercised"]),
  reason: z.string().optional(),
});

const gateSchema = z.object({
  passed: z.boolean(),
  /** By finding id. */
  findings: z.record(z.string(), gateDecisionSchema),
  absent: z.array(absentFindingSchema),
  /** How the settings differ from the baseline's, in words. */
  setupChanges: z.array(z.string()),
  /** Properties that the baseline was checked with and this run was not. */
  removedProperties: z.array(z.string()),
});

/** The settings that decide what a run can find. A baseline says nothing of what only other settings find. */
export const setupSchema = z.record(z.string(), z.string());

const shardSchema = z.object({ index: z.int().positive(), total: z.int().positive() });

/** A report as it is stored. With its gate inside, every format that it is converted to tells the same story. */
export const gatedReportSchema = reportSchema.extend({
  setup: setupSchema.optional(),
  shard: shardSchema.optional(),
  gate: gateSchema.optional(),
  /** Of a report on chosen findings: how many others there were, and how many of those were ignored. */
  leftOut: z.object({ findings: z.int().positive(), ignored: z.int().nonnegative() }).optional(),
});

export type GateMode = z.infer<typeof gateModeSchema>;
export type GateDecision = z.infer<typeof gateDecisionSchema>;
export type AbsentFinding = z.infer<typeof absentFindingSchema>;
export type Gate = z.infer<typeof gateSchema>;
export type Setup = z.infer<typeof setupSchema>;
export type Shard = z.infer<typeof shardSchema>;
export type GatedReport = z.infer<typeof gatedReportSchema>;

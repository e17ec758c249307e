/** How much a fault hurts the user, in axe-core's four words. */
import { z } from "zod";

/** The worst first. */
export const SEVERITIES = ["critical", "serious", "moderate", "minor"] as const;

export const severitySchema = z.enum(SEVERITIES);

export type Severity = z.infer<typeof severitySchema>;

interface Graded {
  tier: "violation" | "review";
  severity?: Severity;
}

/** A rule that states none, such as a team's own or one from an earlier release, is rated by its tier. */
export const severityOf = (rule: Graded): Severity =>
  rule.severity ?? (rule.tier === "violation" ? "serious" : "moderate");

/** Sorts the worst first. */
export const bySeverity = (a: Severity, b: Severity): number => SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);

export const isAtLeast = (severity: Severity, threshold: Severity): boolean => bySeverity(severity, threshold) <= 0;

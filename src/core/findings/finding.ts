import { z } from "zod";
import { type Severity, severityOf, severitySchema } from "../properties/severity.ts";
import { locatorSchema, witnessActionSchema } from "../trace/schema/step.ts";
import { causeSchema } from "./cause.ts";
import { occurrencesSchema } from "./checks.ts";
import { reviewSchema } from "./review.ts";

export const tierSchema = z.enum(["violation", "review"]);
export const basisSchema = z.enum(["wcag", "aria", "apg", "best-practice", "journey"]);

export const findingSchema = z.object({
  /** A hash of the property and the target's signature: the same in every run, on any host or port. */
  id: z.string(),
  formerIds: z.array(z.string()).optional(),
  /** A property id, or `axe/<rule>`. */
  property: z.string(),
  tier: tierSchema,
  /** Absent in what earlier releases stored. */
  severity: severitySchema.optional(),
  basis: basisSchema,
  /** The criteria that this finding bears on, where they are not just those of its rule. */
  wcag: z.array(z.string()).optional(),
  message: z.string(),
  target: z.object({
    /** CSS; ` >>> ` steps into a shadow root or a frame. */
    selector: z.string(),
    /** For people: made of ids, test ids and classes. Other elements may match it too. */
    shortSelector: z.string().optional(),
    /** Its opening tag, without values that may be a person's. */
    html: z.string().optional(),
    role: z.string(),
    name: z.string(),
    locator: locatorSchema.optional(),
    /** For what is, or is in, a dialog or a popup: the control that opened it, which is on show when that is closed. */
    opener: z.object({ selector: z.string(), role: z.string(), name: z.string() }).optional(),
    /** What a development build of React, Vue or Svelte says rendered it. */
    source: z.object({ component: z.string().optional(), file: z.string().optional() }).optional(),
  }),
  cause: causeSchema.optional(),
  /** From the baseline, on a finding whose tier is review. */
  review: reviewSchema.optional(),
  /** Instances seen failing. */
  count: z.int().positive(),
  occurrences: occurrencesSchema.optional(),
  witness: z.array(witnessActionSchema),
  /** Where focus was before each action of the witness (null: nowhere, or not kept). A replay must agree. */
  route: z.array(locatorSchema.nullable()).optional(),
  /** The position in the witness, from 0, of the action that set the fault off. Absent for a fact of the loaded page. */
  trigger: z.int().nonnegative().optional(),
  /** The positions in the witness, from 0, of actions that send a write. The run held it back; a person's keys will not. */
  writes: z.array(z.int().nonnegative()).optional(),
  /** Where the witness begins, when that is not the run's URL: Watch goes from page to page. */
  url: z.string().optional(),
  /**
   * `replayed`: it happened again from a fresh load. `loaded`: a fact of the loaded page. `in-place`: it outlasted the
   * patient wait with no reload. `seen-once`: it did not recur or was not tried again, so its tier is review.
   */
  confirmation: z.enum(["replayed", "loaded", "in-place", "seen-once"]),
  /** Present on a partial witness: what a person must do first, or supply, in words. */
  prerequisites: z.array(z.string()).optional(),
  /** The property's formula in pieces, with the parts that failed marked. */
  formula: z.array(z.object({ text: z.string(), failed: z.boolean() })).optional(),
  foundAtMs: z.number(),
  /** The run's `searchSteps` when the search first suspected it. */
  foundAtStep: z.int().nonnegative().optional(),
});

/** What a report needs to know of a property or an axe rule, so that it can be read without the catalogue. */
export const ruleSchema = z.object({
  id: z.string(),
  paperId: z.string().optional(),
  /** What should be so. */
  title: z.string(),
  /** What is wrong where it fails. */
  problem: z.string().optional(),
  tier: tierSchema,
  severity: severitySchema.optional(),
  basis: basisSchema,
  wcag: z.array(z.string()),
  harm: z.string(),
  fix: z.string(),
  example: z.string().optional(),
  /** The APG pattern, or axe's page on the rule. */
  helpUrl: z.string().optional(),
  formula: z.string().optional(),
  /** The formula in words. */
  reading: z.string().optional(),
});

export const criteriaOf = (finding: Pick<Finding, "wcag">, rule: Rule | undefined): string[] =>
  finding.wcag ?? rule?.wcag ?? [];

/** A finding that an earlier release stored has its rule's severity. */
export const severityOfFinding = (finding: Finding, rule: Rule | undefined): Severity =>
  finding.severity ?? severityOf(rule ?? finding);

/** What is wrong, as a heading. A title says what should be so, and would read as praise by itself. */
export const problemOf = ({ problem, title }: Pick<Rule, "problem" | "title">): string => problem ?? `Fails: ${title}`;

export type Finding = z.infer<typeof findingSchema>;
export type Rule = z.infer<typeof ruleSchema>;

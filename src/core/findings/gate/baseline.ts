import { z } from "zod";
import { readDocument } from "../../files/document.ts";
import { redact } from "../../privacy/redactor.ts";
import { withoutSecrets } from "../../privacy/url-secrets.ts";
import { checksSchema, occurrencesSchema } from "../checks.ts";
import { type Finding, findingSchema } from "../finding.ts";
import { byText } from "../group.ts";
import { FINGERPRINT_VERSION } from "../result.ts";
import { describeTarget } from "../target.ts";
import { idsOf, pageKey, reachSchema } from "./reach.ts";

const BASELINE_VERSION = 2;

const { id, property, tier, basis, confirmation, witness, trigger, route, target } = findingSchema.shape;

/** The elements of one page that failed. See `Occurrences`. */
const pageInstancesSchema = z.strictObject({
  /** Of the first. */
  selector: z.string(),
  alike: occurrencesSchema.shape.alike,
  /** How many different controls opened the dialogs or popups that they are in. */
  openers: z.int().positive().optional(),
  /** The `check` of each. */
  checks: z.string(),
  /** The `step` that showed them, if it was the same for all. */
  step: z.string().optional(),
});

/** No message or time: they change while the fault stays the same, and would fill the diff. */
const entrySchema = z.strictObject({
  id,
  property,
  tier,
  basis,
  confirmation,
  target: target.pick({ role: true, name: true, locator: true, opener: true }),
  place: z.string().optional(),
  /** The witness is from the first. */
  pages: z.array(z.string()).min(1),
  witness,
  trigger,
  route,
  /** By page. */
  instances: z.record(z.string(), pageInstancesSchema).optional(),
});

const ignoreSchema = z.strictObject({
  id,
  /** These two are for whoever reads the file. */
  property: z.string().optional(),
  target: z.string().optional(),
  reason: z.string().trim().min(1, "An ignore needs its reason."),
});

/** Version 1 has no `opener`, `place`, `instances` or `checks`, and is otherwise the same. */
export const baselineSchema = z.strictObject({
  formatVersion: z.literal([1, BASELINE_VERSION]),
  fingerprintVersion: z.int().positive(),
  ...reachSchema.shape,
  ignores: z.array(ignoreSchema),
  findings: z.array(entrySchema),
  /** By page: what its runs checked. */
  checks: z.record(z.string(), checksSchema.omit({ present: true, doubted: true })).optional(),
});

export type BaselineEntry = z.infer<typeof entrySchema>;
export type PageInstances = z.infer<typeof pageInstancesSchema>;
export type Ignore = z.infer<typeof ignoreSchema>;
export type Baseline = z.infer<typeof baselineSchema>;
export type PageChecks = NonNullable<Baseline["checks"]>[string];

export const EMPTY_BASELINE: Baseline = {
  formatVersion: BASELINE_VERSION,
  fingerprintVersion: FINGERPRINT_VERSION,
  setup: {},
  properties: [],
  pages: {},
  ignores: [],
  findings: [],
};

export function readBaseline(input: Uint8Array | string, name: string): Baseline {
  const baseline = readDocument(input, { name, schema: baselineSchema, version: BASELINE_VERSION }).value;
  if (baseline.formatVersion > 1) return baseline;
  // Version 1 took fewer secrets out of the addresses that name its pages.
  const renamed = (page: string): string => withoutSecrets(page);
  return {
    ...baseline,
    pages: Object.fromEntries(Object.entries(baseline.pages).map(([page, extent]) => [renamed(page), extent])),
    axeCutShort: baseline.axeCutShort?.map(renamed),
    findings: baseline.findings.map((entry) => ({ ...entry, pages: entry.pages.map(renamed) })),
  };
}

/** JSON with a line for each member down to `depth`, and all below that on one line. */
function print(value: unknown, depth: number, indent = ""): string {
  if (depth === 0 || typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const lines = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(
      ([key, member]) => `${inner}${open === "{" ? `${JSON.stringify(key)}: ` : ""}${print(member, depth - 1, inner)}`,
    );
  return lines.length > 0 ? `${open}\n${lines.join(",\n")}\n${indent}${close}` : `${open}${close}`;
}

const inOrder = (a: Ignore | BaselineEntry, b: Ignore | BaselineEntry): number =>
  byText(a.property ?? "", b.property ?? "") || byText(a.id, b.id);

const byPage = <T>(record: Record<string, T> | undefined): Record<string, T> | undefined =>
  record && Object.fromEntries(Object.entries(record).sort(([a], [b]) => byText(a, b)));

/** Sorted throughout, so that the same baseline is always the same bytes. */
export function printBaseline(baseline: Baseline): string {
  const sorted = baselineSchema.parse({
    ...baseline,
    formatVersion: BASELINE_VERSION,
    pages: byPage(baseline.pages),
    checks: byPage(baseline.checks),
    ignores: baseline.ignores.toSorted(inOrder),
    findings: baseline.findings.map((entry) => ({ ...entry, instances: byPage(entry.instances) })).sort(inOrder),
  });
  return `${print(sorted, 3)}\n`;
}

export const ignoreOf = (baseline: Baseline, finding: Finding): Ignore | undefined =>
  baseline.ignores.find((ignore) => idsOf(finding).includes(ignore.id));

export const withoutIgnore = (baseline: Baseline, finding: Finding): Baseline => ({
  ...baseline,
  ignores: baseline.ignores.filter((ignore) => !idsOf(finding).includes(ignore.id)),
});

/** Throws if the reason is blank. */
export function withIgnore(baseline: Baseline, finding: Finding, reason: string): Baseline {
  const { id, property } = finding;
  const ignore = ignoreSchema.parse({ id, property, target: describeTarget(redact(finding.target)), reason });
  return { ...baseline, ignores: [...withoutIgnore(baseline, finding).ignores, ignore] };
}

/** An entry as the finding that it was on one of its pages. */
export function findingOf({ pages, target, place, instances, ...entry }: BaselineEntry, page: string): Finding {
  const known = instances?.[page];
  const name = describeTarget(target);
  return {
    ...entry,
    target: { ...target, selector: known?.selector ?? "" },
    message: `${entry.property} on ${name}`,
    count: 1,
    foundAtMs: 0,
    occurrences:
      known && place
        ? {
            place,
            failing: known.alike,
            alike: known.alike,
            instances: known.checks.split(" ").map((check) => ({ name, check, step: known.step })),
          }
        : undefined,
  };
}

/** The `known` of an explore task: the violations whose witnesses are replayed. */
export function knownFindings(baseline: Baseline, url: string): Finding[] {
  const page = pageKey(url);
  return baseline.findings
    .filter(({ pages, tier }) => pages[0] === page && tier === "violation")
    .map((entry) => findingOf(entry, page));
}

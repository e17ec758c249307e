import { z } from "zod";
import { readDocument } from "../../files/document.ts";
import { redact } from "../../privacy/redactor.ts";
import { withoutSecrets } from "../../privacy/url-secrets.ts";
import { checksSchema, occurrencesSchema } from "../checks.ts";
import { type Finding, findingSchema } from "../finding.ts";
import { byText } from "../group.ts";
import { FINGERPRINT_VERSION } from "../result.ts";
import { describeReview, mayReplace, type Review, reviewSchema } from "../review.ts";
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

const reviewEntrySchema = ignoreSchema.extend(reviewSchema.shape);

/** Version 1 has no `opener`, `place`, `instances`, `checks` or `reviews`, and is otherwise the same. */
export const baselineSchema = z.strictObject({
  formatVersion: z.literal([1, BASELINE_VERSION]),
  fingerprintVersion: z.int().positive(),
  ...reachSchema.shape,
  ignores: z.array(ignoreSchema),
  reviews: z.array(reviewEntrySchema).optional(),
  findings: z.array(entrySchema),
  /** By page: what its runs checked. */
  checks: z.record(z.string(), checksSchema.omit({ present: true, doubted: true })).optional(),
});

export type BaselineEntry = z.infer<typeof entrySchema>;
export type PageInstances = z.infer<typeof pageInstancesSchema>;
export type Ignore = z.infer<typeof ignoreSchema>;
type ReviewEntry = z.infer<typeof reviewEntrySchema>;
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

/** Tabwitness writes it, and it grows with each page of a site. */
const MAX_MEGABYTES = 100;

export function readBaseline(input: Uint8Array | string, name: string): Baseline {
  const baseline = readDocument(input, {
    name,
    schema: baselineSchema,
    version: BASELINE_VERSION,
    maxMegabytes: MAX_MEGABYTES,
  }).value;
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
    reviews: baseline.reviews?.length ? baseline.reviews.toSorted(inOrder) : undefined,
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

const subjectOf = ({ id, property, target }: Finding): Omit<Ignore, "reason"> => ({
  id,
  property,
  target: describeTarget(redact(target)),
});

/** Throws if the reason is blank. */
export function withIgnore(baseline: Baseline, finding: Finding, reason: string): Baseline {
  const ignore = ignoreSchema.parse({ ...subjectOf(finding), reason });
  return { ...baseline, ignores: [...withoutIgnore(baseline, finding).ignores, ignore] };
}

export const reviewEntryOf = (baseline: Baseline, finding: Finding): ReviewEntry | undefined =>
  baseline.reviews?.find(({ id }) => idsOf(finding).includes(id));

/** A judgement does not hold for a finding that has since become a violation. */
export function reviewOf(baseline: Baseline, finding: Finding): Review | undefined {
  const entry = finding.tier === "review" ? reviewEntryOf(baseline, finding) : undefined;
  return entry && reviewSchema.parse(entry);
}

export const withoutReview = (baseline: Baseline, finding: Finding): Baseline => ({
  ...baseline,
  reviews: baseline.reviews?.filter(({ id }) => !idsOf(finding).includes(id)),
});

/** Throws if the finding is a violation, the reason is blank, or a model would overrule a person. */
export function withReview(baseline: Baseline, finding: Finding, review: Review): Baseline {
  if (finding.tier !== "review") throw new Error("This is a violation. Only a finding for review can be judged.");
  const earlier = reviewEntryOf(baseline, finding);
  if (earlier && !mayReplace(review, earlier)) {
    throw new Error(`A model cannot overrule a person. It was ${describeReview(earlier)}`);
  }
  const entry = reviewEntrySchema.parse({ ...subjectOf(finding), ...review });
  return { ...baseline, reviews: [...(withoutReview(baseline, finding).reviews ?? []), entry] };
}

/** A loaded file, with the ignores and judgements of `own` that it lacks. A person's judgement outranks a model's. */
export function mergeBaselines(own: Baseline, loaded: Baseline): Baseline {
  const ignores = new Map([...own.ignores, ...loaded.ignores].map((ignore) => [ignore.id, ignore]));
  const reviews = new Map(own.reviews?.map((review) => [review.id, review]));
  for (const review of loaded.reviews ?? []) {
    if (mayReplace(review, reviews.get(review.id))) reviews.set(review.id, review);
  }
  return { ...loaded, ignores: [...ignores.values()], reviews: [...reviews.values()] };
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

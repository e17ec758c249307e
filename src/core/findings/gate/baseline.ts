import { z } from "zod";
import { readDocument } from "../../files/document.ts";
import { type Finding, findingSchema } from "../finding.ts";
import { byText } from "../group.ts";
import { FINGERPRINT_VERSION } from "../result.ts";
import { describeTarget } from "../target.ts";
import { idsOf, pageKey, reachSchema } from "./reach.ts";

const BASELINE_VERSION = 1;

const { id, property, tier, basis, confirmation, witness, trigger, route, target } = findingSchema.shape;

/** No message, selector, count or time: they change while the fault stays the same, and would fill the diff. */
const entrySchema = z.strictObject({
  id,
  property,
  tier,
  basis,
  confirmation,
  target: target.pick({ role: true, name: true, locator: true }),
  /** The witness is from the first. */
  pages: z.array(z.string()).min(1),
  witness,
  trigger,
  route,
});

const ignoreSchema = z.strictObject({
  id,
  /** These two are for whoever reads the file. */
  property: z.string().optional(),
  target: z.string().optional(),
  reason: z.string().trim().min(1, "An ignore needs its reason."),
});

export const baselineSchema = z.strictObject({
  formatVersion: z.literal(BASELINE_VERSION),
  fingerprintVersion: z.int().positive(),
  ...reachSchema.shape,
  ignores: z.array(ignoreSchema),
  findings: z.array(entrySchema),
});

export type BaselineEntry = z.infer<typeof entrySchema>;
export type Ignore = z.infer<typeof ignoreSchema>;
export type Baseline = z.infer<typeof baselineSchema>;

export const EMPTY_BASELINE: Baseline = {
  formatVersion: BASELINE_VERSION,
  fingerprintVersion: FINGERPRINT_VERSION,
  setup: {},
  properties: [],
  pages: {},
  ignores: [],
  findings: [],
};

export const readBaseline = (input: Uint8Array | string, name: string): Baseline =>
  readDocument(input, { name, schema: baselineSchema, version: BASELINE_VERSION }).value;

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

/** Sorted throughout, so that the same baseline is always the same bytes. */
export function printBaseline(baseline: Baseline): string {
  const sorted = baselineSchema.parse({
    ...baseline,
    pages: Object.fromEntries(Object.entries(baseline.pages).sort(([a], [b]) => byText(a, b))),
    ignores: baseline.ignores.toSorted(inOrder),
    findings: baseline.findings.toSorted(inOrder),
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
  const ignore = ignoreSchema.parse({ id, property, target: describeTarget(finding.target), reason });
  return { ...baseline, ignores: [...withoutIgnore(baseline, finding).ignores, ignore] };
}

/** The `known` of an explore task: the violations whose witnesses are replayed before the search. */
export function knownFindings(baseline: Baseline, url: string): Finding[] {
  const page = pageKey(url);
  return baseline.findings
    .filter(({ pages, tier }) => pages[0] === page && tier === "violation")
    .map(({ pages, target, ...entry }) => ({
      ...entry,
      target: { ...target, selector: "" },
      message: `${entry.property} on ${describeTarget(target)}`,
      count: 1,
      foundAtMs: 0,
    }));
}

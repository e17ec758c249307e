/** How far a run looked. What it did not find counts as absent only within its reach. */
import { z } from "zod";
import { withoutSecrets } from "../../privacy/url-secrets.ts";
import type { Finding } from "../finding.ts";
import { type GatedReport, setupSchema } from "../gated-report.ts";
import { byText } from "../group.ts";
import type { RunResult } from "../result.ts";
import { isAxeRule } from "./modes.ts";

export const reachSchema = z.object({
  setup: setupSchema,
  /** The properties that were on. axe's rules come and go together, with the setup. */
  properties: z.array(z.string()),
  /** By page: "complete", or how many steps the search had taken when it was cut short. */
  pages: z.record(z.string(), z.union([z.literal("complete"), z.int().nonnegative()])),
  /** The pages that axe-core did not finish. */
  axeCutShort: z.array(z.string()).optional(),
});

export type Reach = z.infer<typeof reachSchema>;

/** `localhost:3000` and `127.0.0.1/shop`, as people type them into a browser. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?([/?#]|$)/i;

export const withScheme = (address: string): string => (LOCAL_HOST.test(address) ? `http://${address}` : address);

/** A page, whichever host and port serve it. A file keeps the path that it was given by. */
export function pageKey(given: string): string {
  const url = withScheme(given.trim());
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return url.replaceAll("\\", "/").replace(/^\.\//, "");
  const { pathname, search, hash } = new URL(url);
  return withoutSecrets(pathname + search + hash);
}

export const runsOn = (page: string, runs: readonly RunResult[]): RunResult[] =>
  runs.filter(({ url }) => pageKey(url) === page);

export const listOfPages = (pages: readonly string[]): string[] | undefined =>
  pages.length > 0 ? [...new Set(pages)].sort(byText) : undefined;

export function reachOf({ runs, setup = {} }: Pick<GatedReport, "runs" | "setup">): Reach {
  const pages: Reach["pages"] = {};
  for (const { url, stats } of runs) {
    const page = pageKey(url);
    const earlier = pages[page] ?? "complete";
    const steps = stats.searchSteps ?? 0;
    if (stats.stoppedBecause === "complete") pages[page] = earlier;
    else pages[page] = earlier === "complete" ? steps : Math.min(earlier, steps);
  }
  const properties = new Set(runs.flatMap(({ rules }) => rules.map(({ id }) => id)));
  const axeCutShort = listOfPages(runs.filter(({ stats }) => stats.axeCutShort).map(({ url }) => pageKey(url)));
  return { setup, properties: [...properties].filter((id) => !isAxeRule(id)).sort(byText), pages, axeCutShort };
}

export const hadProperty = ({ properties, setup }: Reach, property: string): boolean =>
  isAxeRule(property)
    ? setup.axe !== "false" && !setup.disabled?.split(", ").includes(property)
    : properties.includes(property);

/**
 * Whether the earlier search got as far as the step that shows this finding. The same page gives the same search, and
 * one that is cut short is a prefix of it, so steps compare across machines where times do not.
 */
export function gotAsFarAs(finding: Finding, run: RunResult, earlier: Reach): boolean {
  const extent = earlier.pages[pageKey(run.url)];
  if (extent === undefined) return false;
  if (isAxeRule(finding.property) && earlier.axeCutShort?.includes(pageKey(run.url))) return false;
  if (extent === "complete") return true;
  return finding.foundAtStep === undefined ? finding.witness.length === 0 : finding.foundAtStep <= extent;
}

export const idsOf = (finding: Finding): string[] => [finding.id, ...(finding.formerIds ?? [])];

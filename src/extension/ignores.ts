/** What the user ignored in the panel, for what the worker shows by itself: the badge and the overlay. */
import browser from "webextension-polyfill";
import { z } from "zod";
import type { Finding } from "../core/findings/finding.ts";
import { idsOf } from "../core/findings/gate/reach.ts";
import type { RunResult } from "../core/findings/result.ts";
import { siteOf } from "./preferences.ts";

const KEY_PREFIX = "baseline:";

/** Under it, the panel keeps a site's ignores as the text of a baseline file. */
export const baselineKey = (site: string): string => KEY_PREFIX + site;

export const changesBaseline = (changes: object): boolean =>
  Object.keys(changes).some((key) => key.startsWith(KEY_PREFIX));

/** A Watch goes from site to site, and each finding belongs to the one that it was seen on. */
export const siteOfFinding = (finding: Finding, { url }: RunResult): string => siteOf(finding.url ?? url);

const ignoresSchema = z.object({ ignores: z.array(z.object({ id: z.string() })) });

/** A baseline in a format that we do not know ignores nothing. The panel says what is wrong with it. */
async function ignoredIds(site: string): Promise<Set<string>> {
  const key = baselineKey(site);
  const text = (await browser.storage.local.get(key))[key];
  const stored = typeof text === "string" ? ignoresSchema.safeParse(JSON.parse(text)).data : undefined;
  return new Set(stored?.ignores.map(({ id }) => id));
}

/** Those of a run's findings, by default all, that are not ignored. */
export async function unignored(result: RunResult, findings = result.findings): Promise<Finding[]> {
  const bySite = Map.groupBy(findings, (finding) => siteOfFinding(finding, result));
  const kept = [...bySite].map(async ([site, ofSite]) => {
    const ignored = await ignoredIds(site);
    return ofSite.filter((finding) => !idsOf(finding).some((id) => ignored.has(id)));
  });
  return (await Promise.all(kept)).flat();
}

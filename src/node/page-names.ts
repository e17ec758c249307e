/**
 * A built site links to `/about.html`, which is `dist/about.html` on disk. Earlier releases named such a page by the
 * link alone, and their reports and baselines still do.
 */
import { existsSync } from "node:fs";
import path from "node:path";
import type { Baseline } from "../core/findings/gate/baseline.ts";
import { wholePath, withSlashes } from "./folder-names.ts";
import { folderThatHas, homeOf, rootOf } from "./local-pages.ts";
import { splitSuffix } from "./pages.ts";

/** A site's pages are named by their URL, or in a baseline by its path. */
const isFile = (page: string): boolean => !URL.canParse(page) && !page.startsWith("/");
const onDisk = (page: string): string => path.resolve(wholePath(splitSuffix(page)[0]));
const isOnDisk = (page: string): boolean => isFile(page) && existsSync(onDisk(page));

/** The name of a page as it is on disk. `others` are the names of the pages that were run with it. */
export function presentName(page: string, others: readonly string[]): string {
  const [name, suffix] = splitSuffix(page);
  if (!isFile(page)) return page;
  for (const start of others.filter(isOnDisk).map(onDisk)) {
    const root = rootOf(start);
    const within = path.relative(root, onDisk(name));
    const folder = within.startsWith("..") ? root : folderThatHas(root, homeOf(start), within);
    if (folder === root) continue;
    const siteName = path.posix.join(name, withSlashes(path.relative(onDisk(name), root)));
    return path.posix.join(siteName, withSlashes(path.relative(root, path.join(folder, within)))) + suffix;
  }
  return page;
}

export function withPresentNames(baseline: Baseline): Baseline {
  const pages = Object.keys(baseline.pages);
  // One page of each folder tells as much as all of them.
  const starts = [...new Map(pages.filter(isOnDisk).map((page) => [path.dirname(page), page])).values()];
  const names = new Map(pages.map((page) => [page, presentName(page, starts)]));
  if (pages.every((page) => names.get(page) === page)) return baseline;
  const renamed = (page: string): string => names.get(page) ?? page;
  /** What is stored under the present name already outranks what is stored under the former one. */
  const byName = <T>(record: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(record).map(([page, value]) => [renamed(page), record[renamed(page)] ?? value]));
  return {
    ...baseline,
    pages: byName(baseline.pages),
    checks: baseline.checks && byName(baseline.checks),
    axeCutShort: baseline.axeCutShort?.map(renamed),
    findings: baseline.findings.map((entry) => ({
      ...entry,
      pages: [...new Set(entry.pages.map(renamed))],
      instances: entry.instances && byName(entry.instances),
    })),
  };
}

import { existsSync } from "node:fs";
import path from "node:path";
import { unescape as unescapePath } from "node:querystring";
import { fileURLToPath } from "node:url";
import { withScheme } from "../core/findings/gate/reach.ts";
import type { RunResult } from "../core/findings/result.ts";
import { isWithin } from "./files.ts";
import { standInFor, wholePath, withSlashes } from "./folder-names.ts";
import { folderThatHas, homeOf, type LocalSite, rootOf, serveFolder, urlPathOf } from "./local-pages.ts";

export type Address = { url: string } | { file: string /** Its query and fragment. */; suffix: string };

/** Parts `page.html?a=1#top` into the file's name, and its query and fragment. */
export function splitSuffix(address: string): [name: string, suffix: string] {
  const name = address.replace(/[?#].*/s, "");
  return [name, address.slice(name.length)];
}

/** Reads a URL or a path as a person gave it. Throws if it names nothing that can be opened. */
export function readAddress(given: string): Address {
  const text = wholePath(given.trim());
  if (text && existsSync(text)) return { file: path.resolve(text), suffix: "" };
  const url = withScheme(text);
  if (/^https?:/i.test(url)) {
    if (!URL.canParse(url)) throw new Error(`${given} is not a valid URL.`);
    return { url: new URL(url).href };
  }
  // One letter before the colon is a Windows drive.
  if (/^(?!file:)[a-z][a-z\d+-]+:(?!\d)/i.test(text)) {
    throw new Error(`${given} cannot be opened. Give an http or https URL, or a file.`);
  }
  const [name, suffix] = splitSuffix(text);
  const file = /^file:/i.test(name) ? fileURLToPath(name) : name;
  // A link to `/about` gets `about.html`, and a report names that page as the link did.
  const found = file && [file, unescapePath(file)].flatMap((each) => [each, `${each}.html`]).find(existsSync);
  if (found) return { file: path.resolve(found), suffix };
  const looksLikeHost =
    /^[\w-]+(\.[\w-]+)+(:\d+)?(\/|$)/.test(text) && !/^[^/]*\.(x?html?|svg|xml|txt|gz|md|json|zip)$/i.test(name);
  throw new Error(`There is no file "${given}".${looksLikeHost ? ` For a site, write https://${text}` : ""}`);
}

/** The same path on another origin. */
export function onOrigin(url: string, origin: string): string {
  const { pathname, search, hash } = new URL(url);
  return origin + pathname + search + hash;
}

interface NamedSite extends LocalSite {
  /** What reports call its root. It is never an absolute path. */
  name: string;
}

export interface PageToRun {
  /** What the report calls it. */
  name: string;
  /** As the caller named it, if they did. */
  given?: string;
  /** What the browser loads. */
  url: string;
  site?: NamedSite;
}

const nameOnSite = ({ name, root }: NamedSite, file: string): string =>
  path.posix.join(name, withSlashes(path.relative(root, file)));

/** The page at a URL. One on disk is named by its path, since its server's port changes with each run. */
export function pageAt(url: string, site: NamedSite | undefined): PageToRun {
  const { origin, pathname, search, hash } = new URL(url);
  if (origin !== site?.origin) return { name: url, url };
  const folder = folderThatHas(site.root, site.home, unescapePath(pathname));
  return {
    name: nameOnSite(site, path.join(folder, unescapePath(pathname))) + search + hash,
    // It is loaded as it would be by its name.
    url: folder === site.root ? url : origin + urlPathOf(site.root, folder) + pathname + search + hash,
    site,
  };
}

/** The site's root as a relative URL. */
const urlOnDisk = ({ name }: NamedSite): string => `${name.split("/").map(encodeURIComponent).join("/")}/`;

/** The page at an address that the result of `from` gives. */
export const linkedPage = ({ site }: PageToRun, link: string): PageToRun =>
  pageAt(site && link.startsWith(urlOnDisk(site)) ? link.replace(urlOnDisk(site), `${site.origin}/`) : link, site);

/** The result under the page's own name, with what its files lacked. */
export function namedResult({ name, site }: PageToRun, result: RunResult): RunResult {
  if (!site) return { ...result, url: name };
  const onDisk = (text: string): string => text.replaceAll(`${site.origin}/`, () => urlOnDisk(site));
  const missing = [...site.missing];
  site.missing.clear();
  const lacked =
    missing.length > 0 ? [`The page asked for files that are not in ${site.name}/: ${missing.join(", ")}`] : [];
  const { finalUrl, links, warnings, stats } = result;
  return {
    ...result,
    url: name,
    finalUrl: onDisk(finalUrl),
    links: links.map(onDisk),
    findings: result.findings.map((finding) => (finding.url ? { ...finding, url: onDisk(finding.url) } : finding)),
    warnings: [...warnings, ...lacked],
    stats: { ...stats, cause: stats.cause && onDisk(stats.cause) },
  };
}

/** Runs `use` while the files among `given` are being served. A file within one of the `roots` belongs to that site. */
export async function withPages<T>(
  given: readonly string[],
  use: (pages: PageToRun[]) => Promise<T>,
  roots: readonly string[] = [],
): Promise<T> {
  const addresses = [...new Set(given)].map((name) => ({ name, address: readAddress(name) }));
  const sites = new Map<string, NamedSite>();
  try {
    const pages: PageToRun[] = [];
    for (const { name, address } of addresses) {
      if ("url" in address) {
        pages.push({ name, given: name, url: address.url });
        continue;
      }
      const root = roots.find((folder) => isWithin(folder, address.file)) ?? rootOf(address.file);
      const home = homeOf(address.file);
      const isAbsolute = /^file:/i.test(name.trim()) || path.isAbsolute(wholePath(name.trim()));
      const isOutside = isAbsolute && !isWithin(process.cwd(), root);
      const siteName = isOutside ? standInFor(root) : withSlashes(path.relative("", root)) || ".";
      const key = JSON.stringify([root, home, siteName]);
      const site = sites.get(key) ?? { ...(await serveFolder(root, home)), name: siteName };
      sites.set(key, site);
      pages.push({
        name: isAbsolute ? nameOnSite(site, address.file) + address.suffix : name,
        given: name,
        url: site.origin + urlPathOf(root, address.file) + address.suffix,
        site,
      });
    }
    return await use(pages);
  } finally {
    await Promise.all([...sites.values()].map((site) => site.close()));
  }
}

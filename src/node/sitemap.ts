/** Reads the formats of sitemaps.org: a set of URLs, an index of such sets, or a URL on each line; gzipped or not. */

import path from "node:path";
import { unescape as unescapePath } from "node:querystring";
import { gunzipSync } from "node:zlib";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { decodeText, InputError } from "../core/files/stored.ts";
import { messageOf } from "../core/trace/message-of.ts";
import { download } from "./download.ts";
import { type Address, onOrigin, readAddress } from "./pages.ts";

/** The protocol's own limit for one file. */
const MAX_BYTES = 50 * 2 ** 20;

interface Entries {
  pages: string[];
  sitemaps: string[];
}

function entriesOfXml(xml: string): Entries {
  const validity = XMLValidator.validate(xml);
  if (/^<(!doctype html|html)/i.test(xml)) throw new Error("it is a web page");
  if (validity !== true) throw new Error(`line ${validity.err.line}: ${validity.err.msg}`);
  const parser = new XMLParser({ removeNSPrefix: true, parseTagValue: false, htmlEntities: true });
  const { urlset, sitemapindex } = parser.parse(xml);
  const locations = (items: { loc?: unknown } | { loc?: unknown }[] = []): string[] =>
    [items].flat().map(({ loc }) => String(loc ?? "").trim());
  return { pages: locations(urlset?.url), sitemaps: locations(sitemapindex?.sitemap) };
}

export function parseSitemap(bytes: Uint8Array): Entries {
  if (bytes.length > MAX_BYTES) throw new Error("it is larger than 50 MB");
  const gzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const text = decodeText(gzipped ? gunzipSync(bytes, { maxOutputLength: MAX_BYTES }) : bytes, "it").trim();
  const lines = (): string[] => text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  const entries = text.startsWith("<") ? entriesOfXml(text) : { pages: lines(), sitemaps: [] };
  const wrong = [...entries.pages, ...entries.sitemaps].find((url) => !/^https?:\/\//i.test(url) || !URL.canParse(url));
  if (wrong !== undefined) throw new Error(`"${wrong.slice(0, 100)}" is not a full http or https URL`);
  return entries;
}

async function entriesAt(address: Address, headers: Record<string, string>): Promise<Entries> {
  try {
    return parseSitemap(await download(address, headers));
  } catch (cause) {
    const reason = messageOf(cause instanceof InputError ? cause : ((cause as Error).cause ?? cause)).replace(
      /\.$/,
      "",
    );
    throw new Error(`The sitemap ${"url" in address ? address.url : address.file} cannot be read: ${reason}.`, {
      cause,
    });
  }
}

/**
 * A sitemap names the production site wherever it is deployed. So one that is fetched has its pages moved to its own
 * origin, and the parts of an index on disk are looked for beside it.
 */
export async function readSitemap(given: string, headers: Record<string, string> = {}): Promise<string[]> {
  const address = readAddress(given);
  const here = (url: string): string => ("url" in address ? onOrigin(url, new URL(address.url).origin) : url);
  const { pages, sitemaps } = await entriesAt(address, headers);
  const parts = [pages];
  for (const url of sitemaps) {
    const name = path.basename(unescapePath(new URL(url).pathname));
    const part = "url" in address ? { url: here(url) } : { file: path.join(address.file, "..", name), suffix: "" };
    parts.push((await entriesAt(part, headers)).pages);
  }
  const urls = [...new Set(parts.flat().map(here))];
  if (urls.length === 0) throw new Error(`The sitemap ${given} lists no pages.`);
  return urls;
}

import { statSync } from "node:fs";
import path from "node:path";
import type { Finding } from "../../core/findings/finding.ts";
import { readInput } from "../files.ts";
import { readAddress } from "../pages.ts";

const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** Where a page on disk writes the element: the one line with its id or, failing that, with its name as a whole text. */
export async function sourceLineOf({ selector, name }: Finding["target"], page: string): Promise<string | undefined> {
  const address = readAddress(page);
  if ("url" in address) return undefined;
  const file = statSync(address.file).isDirectory() ? path.join(address.file, "index.html") : address.file;
  const lines = new TextDecoder().decode(await readInput(file)).split("\n");
  const [, id] = /#([\w-]+)$/.exec(selector) ?? [];
  const patterns = [id && `\\sid=["']?${id}["'\\s>]`, name && `[>"']\\s*${escaped(name)}\\s*[<"']`];
  for (const pattern of patterns.flatMap((source) => (source ? [new RegExp(source)] : []))) {
    const found = lines.flatMap((line, i) => (pattern.test(line) ? [i + 1] : []));
    if (found.length === 1) return `${path.relative("", file)}:${found[0]}`;
  }
  return undefined;
}

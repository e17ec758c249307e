/** The format of `sha256sum`, so that an unzipped bundle can be checked without Tabwitness. */
import type { Bytes } from "./archive.ts";

export async function sha256(bytes: Bytes): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function printChecksums(files: ReadonlyMap<string, Bytes>): Promise<string> {
  const lines = await Promise.all([...files].map(async ([path, bytes]) => `${await sha256(bytes)}  ${path}\n`));
  return lines.join("");
}

/** By path. */
export const parseChecksums = (text: string): Map<string, string> =>
  new Map([...text.matchAll(/^([\da-f]{64}) [ *](.+)$/gm)].map(([, digest = "", path = ""]) => [path, digest]));

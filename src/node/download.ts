import { readFile } from "node:fs/promises";
import type { Address } from "./pages.ts";

const FETCH_TIMEOUT_MS = 30_000;

/** The content of a URL or a file. */
export async function download(address: Address, headers: Record<string, string>): Promise<Uint8Array> {
  if ("file" in address) return readFile(address.file);
  // A redirect could take the headers to another origin.
  const redirect = Object.keys(headers).length > 0 ? "manual" : "follow";
  const response = await fetch(address.url, { headers, redirect, signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import type { z } from "zod";

/** A file that cannot be used. The message names the file and the cause, and is shown to the user as it stands. */
export class InputError extends Error {}

/** UTF-8, or UTF-16 with a byte-order mark, which is what PowerShell writes. The mark is dropped. */
export function decodeText(input: Uint8Array | string, name: string): string {
  if (typeof input === "string") return input.replace(/^\ufeff/, "");
  try {
    return new TextDecoder(getBOMEncoding(input) ?? "utf-8", { fatal: true }).decode(input);
  } catch (cause) {
    throw new InputError(`${name} is not UTF-8 text. Save it as UTF-8.`, { cause });
  }
}

/** Comes before any other check: a newer format may differ in every other way. */
export function refuseNewer(data: unknown, name: string, readable: number): void {
  const version = (data as { formatVersion?: unknown } | null)?.formatVersion;
  if (typeof version === "number" && version > readable) {
    throw new InputError(
      `${name} was written by a newer Tabwitness (format ${version}; this one reads up to ${readable}). Update Tabwitness to open it.`,
    );
  }
}

/** Reads JSON that a program wrote. `kind` says what it should be, such as "a Tabwitness report". */
export function readStored<T>(
  input: Uint8Array | string,
  { name, kind, schema, version }: { name: string; kind: string; schema: z.ZodType<T>; version: number },
): T {
  const text = decodeText(input, name);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (cause) {
    throw new InputError(`${name} is not ${kind}: it is not complete JSON.`, { cause });
  }
  refuseNewer(data, name, version);
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new InputError(`${name} is not ${kind}: ${issue?.path.join(".") || "at the top"}: ${issue?.message}.`);
}

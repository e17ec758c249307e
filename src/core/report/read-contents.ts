import { InputError, readStored } from "../files/stored.ts";
import { gatedReportSchema } from "../findings/gated-report.ts";
import { FORMAT_VERSION } from "../findings/result.ts";
import { MAX_FILE_BYTES } from "./bundle/archive.ts";
import type { Manifest } from "./bundle/manifest.ts";
import { readBundle } from "./bundle/read.ts";
import type { Contents } from "./contents.ts";

/** Opens a bundle or a JSON report. Only a bundle has evidence and a manifest. */
export async function readContents(file: Blob, name: string): Promise<Contents & { manifest?: Manifest }> {
  const isZip = /\.zip$/i.test(name) || (await file.slice(0, 2).text()) === "PK";
  if (isZip) return readBundle(file, name);
  if (file.size > MAX_FILE_BYTES) throw new InputError(`${name} is larger than ${MAX_FILE_BYTES / 2 ** 20} MB.`);
  const kind = "a Tabwitness report or bundle";
  const bytes = new Uint8Array(await file.arrayBuffer());
  return {
    report: readStored(bytes, { name, kind, schema: gatedReportSchema, version: FORMAT_VERSION }),
    evidence: [],
  };
}

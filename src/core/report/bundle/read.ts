import type { z } from "zod";
import { decodeText, InputError, readStored } from "../../files/stored.ts";
import { type Evidence, evidenceSchema } from "../../findings/evidence.ts";
import { gatedReportSchema } from "../../findings/gated-report.ts";
import { FORMAT_VERSION } from "../../findings/result.ts";
import { type Contents, mapSnapshots } from "../contents.ts";
import { type Archive, type Bytes, openArchive } from "./archive.ts";
import { parseChecksums, sha256 } from "./checksums.ts";
import { BUNDLE_VERSION, FILES, type Manifest, manifestSchema } from "./manifest.ts";
import { jpegDataUrl } from "./pictures.ts";

export interface Bundle extends Contents {
  manifest: Manifest;
}

export const storedEvidenceSchema = evidenceSchema.omit({ trace: true });

/** Zipping the unzipped folder, rather than its files, puts them one or more folders down. */
function rootOf(archive: Archive, name: string): string {
  const paths = [...archive.keys()];
  const roots = paths
    .filter((path) => `/${path}`.endsWith(`/${FILES.manifest}`))
    .map((path) => path.slice(0, -FILES.manifest.length));
  const [root] = roots;
  if (roots.length > 1) throw new InputError(`${name} holds ${roots.length} bundles. Zip each by itself.`);
  if (root !== undefined) return root;
  const inner = paths.find((path) => /\.zip$/i.test(path));
  throw new InputError(
    `${name} is not a Tabwitness bundle: it has no ${FILES.manifest}.${inner ? ` Unzip it, and open ${inner}.` : ""}`,
  );
}

/** Throws an `InputError` with the cause. Files that the bundle does not list are never unpacked, and nothing is run. */
export async function readBundle(file: Blob, name: string): Promise<Bundle> {
  const archive = await openArchive(file, name);
  const root = rootOf(archive, name);
  function refuse(path: string, fate: string): never {
    throw new InputError(`${name} was altered after it was exported: ${path} ${fate}.`);
  }
  const unpack = (path: string): Promise<Bytes> => (archive.get(root + path) ?? refuse(path, "is missing"))();

  // Before the checksums, which a newer format may keep in another way.
  const manifest = readStored(await unpack(FILES.manifest), {
    name,
    kind: "a Tabwitness bundle",
    schema: manifestSchema,
    version: BUNDLE_VERSION,
  });
  const verified = new Map<string, Bytes>();
  for (const [path, digest] of parseChecksums(decodeText(await unpack(FILES.checksums), name))) {
    const bytes = await unpack(path);
    if ((await sha256(bytes)) !== digest) refuse(path, "does not match its checksum");
    verified.set(path, bytes);
  }
  const bytesOf = (path: string): Bytes => verified.get(path) ?? refuse(path, "has no checksum");
  const read = <T>(path: string, schema: z.ZodType<T>): T =>
    readStored(bytesOf(path), { name: `${path} in ${name}`, kind: "valid", schema, version: FORMAT_VERSION });
  for (const path of [FILES.manifest, FILES.viewer]) bytesOf(path);

  function readEvidence(folder: string): Evidence {
    const stored = read(`${folder}/evidence.json`, storedEvidenceSchema);
    const trace = read(`${folder}/trace.json`, evidenceSchema.shape.trace);
    return mapSnapshots({ ...stored, trace }, ({ screenshot, ...snapshot }) =>
      screenshot ? { ...snapshot, screenshot: jpegDataUrl(bytesOf(`${folder}/${screenshot}`)) } : snapshot,
    );
  }
  const folders = new Set(manifest.evidence.map(({ folder }) => folder));
  return { manifest, report: read(FILES.report, gatedReportSchema), evidence: [...folders].map(readEvidence) };
}

/** Zip files, within limits that are checked before anything is unpacked. */
import {
  BlobReader,
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { InputError } from "../../files/stored.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

const MB = 2 ** 20;

/** All of a bundle is held in memory, in an extension page too. */
export const MAX_FILE_BYTES = 256 * MB;
const MAX_UNPACKED_BYTES = 512 * MB;
/** Five for each finding, and as many again for what macOS adds to a zip. */
const MAX_ENTRIES = 20_000;
/** Traces, which pack best, shrink some twentyfold. Below `HARMLESS_BYTES` the ratio does not matter. */
const MAX_RATIO = 200;
const HARMLESS_BYTES = 32 * MB;

/** An extension page may not start workers from blobs, and the platform's own streams do the compressing. */
const IN_PLACE = { useWebWorkers: false };

function excess(packedBytes: number, unpackedBytes: number, entries: number): string | undefined {
  if (packedBytes > MAX_FILE_BYTES) return `is larger than ${MAX_FILE_BYTES / MB} MB`;
  if (entries > MAX_ENTRIES) return `holds more than ${MAX_ENTRIES} files`;
  if (unpackedBytes > MAX_UNPACKED_BYTES) return `unpacks to more than ${MAX_UNPACKED_BYTES / MB} MB`;
  const isBomb = unpackedBytes > HARMLESS_BYTES && unpackedBytes > packedBytes * MAX_RATIO;
  return isBomb ? `unpacks to more than ${MAX_RATIO} times its size, as a zip bomb does` : undefined;
}

/** Refuses to write what `openArchive` would refuse to read. */
export async function pack(files: ReadonlyMap<string, Bytes>, date: Date): Promise<Bytes> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { ...IN_PLACE, lastModDate: date });
  for (const [path, bytes] of files) await writer.add(path, new Uint8ArrayReader(bytes));
  const zip = await writer.close();
  const unpackedBytes = [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
  const reason = excess(zip.length, unpackedBytes, files.size);
  if (reason) throw new InputError(`The bundle ${reason}. Export fewer findings, or leave out the screenshots.`);
  return zip;
}

/** Each file's path, with the function that unpacks it. */
export type Archive = Map<string, () => Promise<Bytes>>;

/** zip.js stops an entry at its stated size, so the stated sizes can be trusted as limits. */
async function unpack(entry: FileEntry, name: string): Promise<Bytes> {
  if (entry.encrypted) throw new InputError(`${name} is protected by a password. Zip it again without one.`);
  try {
    return new Uint8Array(await entry.arrayBuffer({ checkCrc32: true, checkOverlappingEntry: true }));
  } catch (cause) {
    throw new InputError(`${name} is damaged: ${entry.filename}: ${(cause as Error).message}.`, { cause });
  }
}

export async function openArchive(file: Blob, name: string): Promise<Archive> {
  let unpackedBytes = 0;
  let entries = 0;
  function checkLimits(): void {
    const reason = excess(file.size, unpackedBytes, entries);
    if (reason) throw new InputError(`${name} ${reason}, so it was not opened.`);
  }

  checkLimits();
  const archive: Archive = new Map();
  try {
    for await (const entry of new ZipReader(new BlobReader(file), IN_PLACE).getEntriesGenerator()) {
      entries++;
      unpackedBytes += entry.uncompressedSize;
      checkLimits();
      // Windows PowerShell writes backslashes, and tar begins each path with "./".
      const path = entry.filename.replaceAll("\\", "/").replace(/^\.\//, "");
      if (!entry.directory) archive.set(path, () => unpack(entry, name));
    }
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const begunAsZip = (await file.slice(0, 2).text()) === "PK";
    const what = begunAsZip ? `is cut short or damaged (${(cause as Error).message})` : "is not a zip file";
    throw new InputError(`${name} ${file.size === 0 ? "is empty" : what}.`, { cause });
  }
  return archive;
}

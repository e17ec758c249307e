import { accessSync, constants, existsSync, statSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";

/** Far past any config, witness, history or storage state: the wrong file was named. */
const MAX_MEGABYTES = 100;

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is not a folder",
  EACCES: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

function fileError(file: string, action: string, cause: unknown): Error {
  const { code = "", message } = cause as NodeJS.ErrnoException;
  return new Error(`${file} cannot be ${action}: ${REASONS[code] ?? message}.`, { cause });
}

/** A folder is within itself. */
export function isWithin(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

export function checkReadable(file: string): void {
  try {
    if (statSync(file).isDirectory()) throw new Error(REASONS.EISDIR);
    accessSync(file, constants.R_OK);
  } catch (cause) {
    throw fileError(file, "read", cause);
  }
}

export async function readInput(file: string): Promise<Uint8Array> {
  checkReadable(file);
  if (statSync(file).size > MAX_MEGABYTES * 2 ** 20) throw new Error(`${file} is larger than ${MAX_MEGABYTES} MB.`);
  return readFile(file);
}

/** Asked before a run, so that a slip in a path does not cost the run. */
export function checkWritable(file: string): void {
  try {
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory() || /[\\/]$/.test(file))
      throw new Error(REASONS.EISDIR);
    let nearest = path.resolve(file);
    while (!existsSync(nearest) && nearest !== path.dirname(nearest)) nearest = path.dirname(nearest);
    if (nearest !== path.resolve(file) && !statSync(nearest).isDirectory()) throw new Error(REASONS.ENOTDIR);
    accessSync(nearest, constants.W_OK);
  } catch (cause) {
    throw fileError(file, "written", cause);
  }
}

/** Whole or not at all, and with its folders. */
export async function writeOutput(file: string, content: string | Uint8Array): Promise<void> {
  try {
    // A rename would replace a pipe or a device such as /dev/stdout.
    if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) return await writeFile(file, content);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFileAtomic(file, typeof content === "string" ? content : Buffer.from(content));
  } catch (cause) {
    throw fileError(file, "written", cause);
  }
}

/** The browser profiles of our runs. One may hold a login, so none is left on disk. */
import { createHash } from "node:crypto";
import { lstatSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";

/** Containers may share a temporary folder, and a process id means something only on its own host. */
const PREFIX = `tabwitness-profile-${createHash("sha256").update(os.hostname()).digest("hex").slice(0, 6)}-`;

export interface Profile {
  folder: string;
  /** Puppeteer kills its browser when this process exits, and the folder must be removed after that. */
  started(): void;
  remove(): void;
}

/** A browser's helper processes may still be writing as it exits. */
const removeFolder = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** Those of processes that were killed outright, and so could not remove their own. */
export function removeAbandonedProfiles(): void {
  for (const name of readdirSync(os.tmpdir())) {
    const pid = name.startsWith(PREFIX) ? /^(\d+)-\w{6}$/.exec(name.slice(PREFIX.length))?.[1] : undefined;
    if (!pid || !hasEnded(Number(pid))) continue;
    const folder = path.join(os.tmpdir(), name);
    const entry = lstatSync(folder, { throwIfNoEntry: false });
    if (entry?.isDirectory() && entry.uid === (process.getuid?.() ?? entry.uid)) removeFolder(folder);
  }
}

const inUse = new Set<string>();

function removeInUse(): void {
  for (const folder of inUse) removeFolder(folder);
}

/** Makes it the last listener. */
function removeOnExit(): void {
  process.off("exit", removeInUse).once("exit", removeInUse);
}

export function createProfile(): Profile {
  removeAbandonedProfiles();
  const folder = mkdtempSync(path.join(os.tmpdir(), `${PREFIX}${process.pid}-`));
  inUse.add(folder);
  removeOnExit();
  return {
    folder,
    started: removeOnExit,
    remove(): void {
      removeFolder(folder);
      inUse.delete(folder);
    },
  };
}

/** How reports name files on this machine. An absolute path would tell who the user is and how their disk is laid out. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { REDACTED_IN_ADDRESS } from "../core/privacy/marks.ts";
import { messageOf } from "../core/trace/message-of.ts";
import { isWithin } from "./files.ts";
import { cacheFolder } from "./find-browser.ts";

const STAND_IN = new RegExp(`^${REDACTED_IN_ADDRESS}-[\\da-f]{8}(?=[/?#]|$)`);

const noteOn = (standIn: string): string => path.join(cacheFolder(), "folders", standIn);

export const withSlashes = (file: string): string => file.replaceAll(path.sep, "/");

/** A name for a folder outside the working one. The cache keeps what it stands for, so that replays here still find it. */
export function standInFor(folder: string): string {
  const standIn = `${REDACTED_IN_ADDRESS}-${createHash("sha256").update(folder).digest("hex").slice(0, 8)}`;
  try {
    mkdirSync(path.dirname(noteOn(standIn)), { recursive: true, mode: 0o700 });
    writeFileSync(noteOn(standIn), folder);
  } catch (error) {
    console.error(`A replay of this run will need --url: ${messageOf(error)}`);
  }
  return standIn;
}

/** The name with its folder put back, if it begins with a stand-in that this machine knows. */
export const wholePath = (name: string): string =>
  name.replace(STAND_IN, (standIn) => (existsSync(noteOn(standIn)) ? readFileSync(noteOn(standIn), "utf8") : standIn));

/** The root of the Git repository round the working folder, or else the working folder. */
function repositoryRoot(): string {
  for (let folder = process.cwd(); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, ".git"))) return folder;
  }
  return process.cwd();
}

/** The path from the repository's root of a file or a page that is named from the working folder, if it is there. */
export function inRepository(name: string): string | undefined {
  const file = name.replace(/[?#].*/s, "");
  const entry = existsSync(file) && isWithin(repositoryRoot(), path.resolve(file)) ? statSync(file) : undefined;
  return (
    entry && withSlashes(path.relative(repositoryRoot(), path.resolve(file, entry.isDirectory() ? "index.html" : "")))
  );
}

/**
 * The path, from the working folder, of a project's file that is named by an absolute one. The page may have been built
 * in a container or on another machine, so the longest end of the path that is a file here is taken.
 */
export function inProject(file: string): string | undefined {
  const [, name = "", position = ""] = /^(.*?)((?::\d+)*)$/s.exec(file) ?? [];
  const parts = name.split(/[\\/]/).filter((part) => part !== "..");
  const roots = [process.cwd(), repositoryRoot()];
  const found = parts.flatMap((_, from) => roots.map((root) => path.join(root, ...parts.slice(from)))).find(existsSync);
  return found && withSlashes(path.relative("", found)) + position;
}

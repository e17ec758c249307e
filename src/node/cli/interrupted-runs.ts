/** Each exploration has a folder in the cache from its start, which goes when it ends well. What is left can be resumed. */
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { cacheFolder } from "../find-browser.ts";
import { version } from "../package.ts";

/** By then the site has changed, and half of a run would be of another site than the rest. */
const KEEP_MS = 7 * 24 * 3_600_000;

const requestSchema = z.object({
  version: z.string(),
  startedAt: z.string(),
  cwd: z.string(),
  pages: z.array(z.string()),
  flags: z.record(z.string(), z.unknown()),
  /** Their values are secrets, and are not stored. */
  headerNames: z.array(z.string()),
});

export type RunRequest = z.infer<typeof requestSchema>;

const runsFolder = (): string => path.resolve(cacheFolder(), "runs");
const requestFile = (id: string): string => path.join(folderOfRun(id), "request.json");
const storedIds = (): string[] => (existsSync(runsFolder()) ? readdirSync(runsFolder()) : []);

export const folderOfRun = (id: string): string => path.join(runsFolder(), id);

export const forgetRun = (id: string): void => rmSync(folderOfRun(id), { recursive: true, force: true });

/** Gives the run's id. */
export function rememberRun(request: Pick<RunRequest, "pages" | "flags" | "headerNames">): string {
  for (const id of storedIds()) {
    const changedAt = statSync(folderOfRun(id), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - changedAt > KEEP_MS) forgetRun(id);
  }
  const id = randomBytes(4).toString("hex");
  mkdirSync(folderOfRun(id), { recursive: true, mode: 0o700 });
  const stored: RunRequest = { version, startedAt: new Date().toISOString(), cwd: process.cwd(), ...request };
  writeFileAtomic.sync(requestFile(id), JSON.stringify(stored));
  return id;
}

/** Oldest first. Those of other versions are left out: their findings may not be comparable. */
export function interruptedRuns(): (RunRequest & { id: string })[] {
  return storedIds()
    .filter((id) => existsSync(requestFile(id)))
    .map((id) => ({ id, data: JSON.parse(readFileSync(requestFile(id), "utf8")) }))
    .filter(({ data }) => data.version === version)
    .map(({ id, data }) => ({ id, ...requestSchema.parse(data) }))
    .sort((a, b) => a.startedAt.localeCompare(b.startedAt));
}

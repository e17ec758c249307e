/** A file for each page of an exploration, so that one that was interrupted can go on where it was. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { evidenceSchema } from "../core/findings/evidence.ts";
import type { Finding } from "../core/findings/finding.ts";
import { runResultSchema } from "../core/findings/result.ts";
import { isRedacted } from "../core/privacy/marks.ts";
import { frontierSchema } from "../core/protocol/frontier.ts";
import { withEarlier } from "../core/protocol/resume.ts";
import type { FinishedRun } from "./follow-run.ts";
import type { Job } from "./runner.ts";

const checkpointSchema = z.object({
  result: runResultSchema,
  evidence: z.array(evidenceSchema),
  frontier: frontierSchema.optional().catch(undefined),
  browser: z.string().optional(),
});

const ranItsCourse = ({ result }: FinishedRun): boolean =>
  result.stats.stoppedBecause === "complete" || result.stats.stoppedBecause === "budget";

/** What the first attempt found stays, unless the second replayed it as fixed. Each finding keeps its own evidence. */
function joined(run: FinishedRun, earlier: FinishedRun): FinishedRun {
  const isFixed = ({ id }: Finding): boolean =>
    run.result.replays?.some(({ findingId, status }) => findingId === id && status === "fixed") ?? false;
  const open = earlier.result.findings.filter((finding) => !isFixed(finding));
  const result = withEarlier(run.result, { ...earlier.result, findings: open });
  const evidence = result.findings.flatMap((finding) =>
    (open.includes(finding) ? earlier : run).evidence.filter(({ findingId }) => findingId === finding.id),
  );
  return { ...run, result, evidence, frontier: run.frontier ?? earlier.frontier };
}

type Run = (earlier?: FinishedRun) => Promise<FinishedRun>;

export const runAfter = async (earlier: FinishedRun | undefined, run: Run): Promise<FinishedRun> =>
  earlier ? joined(await run(earlier), earlier) : run();

/** Runs the job, or the rest of it, unless `folder` has its finished result. A crawl cannot follow links that have lost a secret. */
export async function runOnce(folder: string, job: Job, run: Run, isCrawled = false): Promise<FinishedRun> {
  const key = createHash("sha256").update(JSON.stringify([job.page.name, job.viewport, job.colorScheme]));
  const file = path.join(folder, `${key.digest("hex").slice(0, 16)}.json`);
  const earlier = existsSync(file) ? checkpointSchema.parse(JSON.parse(await readFile(file, "utf8"))) : undefined;
  if (earlier && !job.earlier && ranItsCourse(earlier) && !(isCrawled && earlier.result.links.some(isRedacted)))
    return earlier;
  const finished = await runAfter(job.earlier ?? earlier, run);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFileAtomic(file, JSON.stringify(finished));
  return finished;
}

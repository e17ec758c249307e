import { readFile } from "node:fs/promises";
import { z } from "zod";
import { witnessActionSchema } from "../../findings/finding.ts";
import { check } from "../../node/check.ts";
import { attend } from "../attend.ts";
import { conclude } from "../conclude.ts";
import type { OutputFlags, PageFlags } from "../flags.ts";
import { optionsOf } from "../run-options.ts";

const actions = z.array(witnessActionSchema);
const witnessFileSchema = z.union([actions, z.object({ witness: actions }).transform(({ witness }) => witness)]);

export async function checkCommand(
  page: string,
  flags: PageFlags & OutputFlags & { keys?: string; witness?: string },
): Promise<void> {
  const keys = flags.witness ? witnessFileSchema.parse(JSON.parse(await readFile(flags.witness, "utf8"))) : flags.keys;
  if (keys === undefined) throw new Error("Give the keys to press, with --keys or --witness.");
  const options = optionsOf(flags);
  await conclude(await attend(Boolean(flags.verbose), (live) => check(page, keys, { ...options, ...live })), flags);
}

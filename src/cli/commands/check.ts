import { z } from "zod";
import { witnessActionSchema } from "../../findings/finding.ts";
import { readStored } from "../../findings/stored.ts";
import { check } from "../../node/check.ts";
import { readInput } from "../../node/files.ts";
import { attend } from "../attend.ts";
import { conclude } from "../conclude.ts";
import type { GateFlags, OutputFlags, PageFlags } from "../flags.ts";
import { checkOutputs } from "../outputs.ts";
import { optionsOf } from "../run-options.ts";

const actions = z.array(witnessActionSchema);
const witnessFileSchema = z.union(
  [actions, z.object({ witness: actions }).transform(({ witness }) => witness)],
  'Expected a finding, or a list such as [{ "key": "Tab" }, { "text": "abc" }]',
);

export async function checkCommand(
  page: string,
  flags: PageFlags & GateFlags & OutputFlags & { keys?: string; witness?: string },
): Promise<void> {
  const { witness: name } = flags;
  const keys = name
    ? readStored(await readInput(name), { name, kind: "a witness", schema: witnessFileSchema, version: 1 })
    : flags.keys;
  if (keys === undefined) throw new Error("Give the keys to press, with --keys or --witness.");
  const options = await optionsOf(flags);
  checkOutputs(flags, [options.baseline, options.history, options.storageState, name]);
  // Keys that were left unpressed might have shown a fault.
  await conclude(await attend(Boolean(flags.verbose), (live) => check(page, keys, { ...options, ...live })), flags, {
    requireComplete: true,
  });
}

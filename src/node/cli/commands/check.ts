import { z } from "zod";
import { readDocument } from "../../../core/files/document.ts";
import { CEILING_MS } from "../../../core/settings/ceiling.ts";
import { witnessActionSchema } from "../../../core/trace/schema/step.ts";
import { check } from "../../check.ts";
import { readInput } from "../../files.ts";
import { attend } from "../attend.ts";
import { conclude } from "../conclude.ts";
import type { OutputFlags, RunFlags } from "../flags.ts";
import { checkOutputs } from "../outputs.ts";
import { inputsOf, optionsOf, withoutStepLimit } from "../run-options.ts";

const actions = z.array(
  witnessActionSchema,
  'Expected a finding, or a list such as [{ "key": "Tab" }, { "text": "abc" }]',
);
const witnessFileSchema = z.union([actions, z.object({ witness: actions }).transform(({ witness }) => witness)]);

export async function checkCommand(
  page: string,
  flags: RunFlags & OutputFlags & { keys?: string; witness?: string },
): Promise<void> {
  const { witness: name } = flags;
  const keys = name ? readDocument(await readInput(name), { name, schema: witnessFileSchema }).value : flags.keys;
  if (keys === undefined) throw new Error("Give the keys to press, with --keys or --witness.");
  const options = withoutStepLimit(await optionsOf(flags));
  checkOutputs(flags, inputsOf(flags, options, [page, name]));
  const { budgetMs = CEILING_MS } = options;
  const outcome = await attend(Boolean(flags.verbose), (live) => check(page, keys, { ...options, budgetMs, ...live }));
  // Keys that were left unpressed might have shown a fault.
  await conclude(outcome, flags, { requireComplete: true });
}

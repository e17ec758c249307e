import { merge } from "../../merge.ts";
import { conclude } from "../conclude.ts";
import type { OutputFlags, RunFlags } from "../flags.ts";
import { checkOutputs } from "../outputs.ts";
import { inputsOf, optionsOf } from "../run-options.ts";

export async function mergeCommand(files: string[], flags: RunFlags & OutputFlags): Promise<void> {
  const options = await optionsOf(flags);
  checkOutputs(flags, inputsOf(flags, options, files));
  await conclude(await merge(files, options), flags, options);
}

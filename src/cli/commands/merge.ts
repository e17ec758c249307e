import { merge } from "../../node/merge.ts";
import { conclude } from "../conclude.ts";
import type { GateFlags, OutputFlags } from "../flags.ts";
import { checkOutputs } from "../outputs.ts";
import { optionsOf } from "../run-options.ts";

export async function mergeCommand(files: string[], flags: GateFlags & OutputFlags): Promise<void> {
  const options = await optionsOf(flags);
  checkOutputs(flags, [...files, options.baseline, options.history]);
  await conclude(await merge(files, options), flags, options);
}

import { explore } from "../../node/explore.ts";
import { attend } from "../attend.ts";
import { conclude } from "../conclude.ts";
import type { OutputFlags, PageFlags, SearchFlags } from "../flags.ts";
import { optionsOf } from "../run-options.ts";

export async function exploreCommand(pages: string[], flags: SearchFlags & PageFlags & OutputFlags): Promise<void> {
  const options = optionsOf(flags);
  await conclude(await attend(Boolean(flags.verbose), (live) => explore(pages, { ...options, ...live })), flags);
}

import { withoutSecrets } from "../../../core/privacy/url-secrets.ts";
import { messageOf } from "../../../core/trace/message-of.ts";
import { explore } from "../../explore.ts";
import { attend } from "../attend.ts";
import { conclude } from "../conclude.ts";
import type { OutputFlags, RunFlags } from "../flags.ts";
import { folderOfRun, forgetRun, rememberRun } from "../interrupted-runs.ts";
import { checkOutputs } from "../outputs.ts";
import { inputsOf, optionsOf } from "../run-options.ts";

export type ExploreFlags = RunFlags & OutputFlags & { sitemap?: string; storybook?: string };

/** A container with a read-only home must still be able to explore. */
function tryToRemember(pages: string[], { header, ...flags }: ExploreFlags, headerNames: string[]): string | undefined {
  try {
    return rememberRun({
      pages: pages.map((page) => withoutSecrets(page)),
      flags: {
        ...flags,
        sitemap: flags.sitemap && withoutSecrets(flags.sitemap),
        storybook: flags.storybook && withoutSecrets(flags.storybook),
      },
      headerNames,
    });
  } catch (error) {
    console.error(`This run cannot be resumed if it is interrupted: ${messageOf(error)}`);
    return undefined;
  }
}

export async function exploreCommand(pages: string[], flags: ExploreFlags, resumedId?: string): Promise<void> {
  const options = await optionsOf(flags);
  checkOutputs(flags, inputsOf(flags, options, pages));
  const id = resumedId ?? tryToRemember(pages, flags, Object.keys(options.headers ?? {}));
  let resumable = Boolean(resumedId);
  try {
    const outcome = await attend(Boolean(flags.verbose), async (live) => {
      const ended = await explore(pages.length > 0 ? pages : (options.urls ?? []), {
        ...options,
        ...live,
        toTheEnd: true,
        checkpoints: id && folderOfRun(id),
      });
      const all = ended.report.runs.map(({ stats }) => stats);
      const broken = all.some(({ stoppedBecause }) => stoppedBecause === "error" || stoppedBecause === "stopped");
      resumable = Boolean(live.signal?.aborted) || (broken && all.some(({ steps }) => steps > 0));
      return ended;
    });
    if (id && resumable) console.error(`To go on from here: tabwitness resume ${id}`);
    await conclude(outcome, flags, options);
  } finally {
    if (id && !resumable) forgetRun(id);
  }
}

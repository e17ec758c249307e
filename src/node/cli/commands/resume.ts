import { isRedacted } from "../../../core/privacy/marks.ts";
import { withoutSecrets } from "../../../core/privacy/url-secrets.ts";
import { oneLine } from "../../../core/report/wording.ts";
import { interruptedRuns } from "../interrupted-runs.ts";
import { readHeader } from "../run-options.ts";
import { type ExploreFlags, exploreCommand } from "./explore.ts";

export async function resumeCommand(
  id: string | undefined,
  { header = [], url = [] }: { header?: string[]; url?: string[] },
): Promise<void> {
  const runs = interruptedRuns();
  if (id === undefined) {
    const lines = runs.map((run) => oneLine(`${run.id}  ${run.startedAt}  ${run.pages.join(" ") || run.cwd}`));
    return console.log(lines.join("\n") || "There are no unfinished runs.");
  }
  const run = runs.find((candidate) => candidate.id === id);
  if (!run) throw new Error(`There is no unfinished run "${id}". \`tabwitness resume\` lists those that there are.`);
  const given = header.map((text) => readHeader(text)[0].toLowerCase());
  const missing = run.headerNames.find((name) => !given.includes(name.toLowerCase()));
  if (missing) throw new Error(`Headers are never stored. Give --header "${missing}: …" again.`);
  const unused = [...url];
  function whole(stored: string): string {
    if (!isRedacted(stored)) return stored;
    const at = unused.findIndex((address) => withoutSecrets(address) === stored);
    if (at < 0)
      throw new Error(`Secrets in addresses are never stored. Give the whole of ${stored} again, with --url.`);
    return unused.splice(at, 1).join();
  }
  process.chdir(run.cwd);
  // Consent to write is for one run only.
  const { allowWrites, allowDestructive, ...inherited } = run.flags;
  if (allowWrites) console.error("--allow-writes was for one run only. From here on, writes are held back.");
  // This very version stored them, after it had parsed them.
  const flags = inherited as unknown as ExploreFlags;
  await exploreCommand(
    run.pages.map(whole),
    {
      ...flags,
      header,
      sitemap: flags.sitemap && whole(flags.sitemap),
      storybook: flags.storybook && whole(flags.storybook),
    },
    id,
  );
}

import { setupOf } from "../core/findings/gate/setup.ts";
import { groupFindings } from "../core/findings/group.ts";
import { FINGERPRINT_VERSION, FORMAT_VERSION } from "../core/findings/result.ts";
import { type Settings, settingsSchema } from "../core/settings/settings.ts";
import type { FinishedRun } from "./follow-run.ts";
import type { ExploreOptions, Outcome } from "./options.ts";
import { version } from "./package.ts";

/** Of a finding on several pages, the evidence is that of the page that reports show. */
export function outcomeOf(finished: readonly FinishedRun[], options: ExploreOptions & Settings): Outcome {
  const runs = finished.map(({ result }) => result);
  const { viewport = [], colorScheme = [], crawl } = options;
  return {
    report: {
      formatVersion: FORMAT_VERSION,
      fingerprintVersion: FINGERPRINT_VERSION,
      tool: { name: "tabwitness", version },
      setup: setupOf(options, { viewports: [viewport].flat(), colorSchemes: [colorScheme].flat(), crawl }),
      runs,
    },
    evidence: groupFindings(runs).flatMap(
      ({ finding, run }) =>
        finished[runs.indexOf(run)]?.evidence.find(({ findingId }) => findingId === finding.id) ?? [],
    ),
    settings: settingsSchema.parse(options),
    browser: finished.find(({ browser }) => browser)?.browser,
  };
}

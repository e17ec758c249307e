import { z } from "zod";
import { settingsInSetup } from "../../findings/gate/setup.ts";
import type { GatedReport } from "../../findings/gated-report.ts";
import { reportSchema, runResultSchema } from "../../findings/result.ts";
import { type Settings, settingsSchema } from "../../settings/settings.ts";
import { DEFAULT_STANDARD } from "../../settings/standard.ts";

export const BUNDLE_VERSION = 1;

export const FILES = {
  manifest: "manifest.json",
  checksums: "SHA256SUMS",
  report: "report.json",
  viewer: "index.html",
};

export const manifestSchema = z.object({
  formatVersion: z.literal(BUNDLE_VERSION),
  tool: reportSchema.shape.tool,
  createdAt: z.iso.datetime(),
  browser: z.string().optional().describe("The name and version of the browser that made the run."),
  settings: settingsSchema.optional().describe("The run's settings, with its seed."),
  pages: z.array(runResultSchema.pick({ url: true, viewport: true, colorScheme: true })),
  evidence: z
    .array(z.object({ findingId: z.string(), folder: z.string() }))
    .describe("Each folder has evidence.json, trace.json, transcript.txt and any screenshots."),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** The settings that say where to look, and by which standard. None that lifts a guard: a file from someone else must not do that. */
export function replaySettings(settings: Partial<Settings> = {}): Partial<Settings> {
  const { ready, include, exclude, redact } = settings;
  const standard = settings.standard === DEFAULT_STANDARD ? undefined : settings.standard;
  const given = Object.entries({ ready, include, exclude, redact, standard }).filter(([, value]) => value?.length);
  return Object.fromEntries(given);
}

/** A JSON report has no settings, so its setup stands in for them. */
export const settingsToReplay = ({ setup }: GatedReport, settings: Partial<Settings> | undefined): Partial<Settings> =>
  replaySettings(settings ?? settingsInSetup(setup));

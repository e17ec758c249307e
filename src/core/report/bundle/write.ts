import type { Evidence } from "../../findings/evidence.ts";
import { redact } from "../../privacy/redactor.ts";
import { type Settings, settingsSchema } from "../../settings/settings.ts";
import { type Contents, mapSnapshots, select } from "../contents.ts";
import type { RenderOptions } from "../formats.ts";
import { renderHtml } from "../html.ts";
import { spokenLines } from "../spoken-steps.ts";
import { type Bytes, pack } from "./archive.ts";
import { printChecksums } from "./checksums.ts";
import { BUNDLE_VERSION, FILES, type Manifest } from "./manifest.ts";
import { jpegBytes } from "./pictures.ts";

export interface BundleOptions extends RenderOptions {
  /** Anything else in this object, such as a run's headers, is left out. */
  settings?: Partial<Settings>;
  /** Such as "Chrome/140.0.7339.80". */
  browser?: string;
}

const encode = (text: string): Bytes => new TextEncoder().encode(text);
const encodeJson = (value: unknown): Bytes => encode(`${JSON.stringify(value, undefined, 2)}\n`);

function transcriptOf({ steps, findingId }: Evidence): string {
  const lines = spokenLines(
    steps.map(({ entry }) => entry),
    findingId,
  );
  return ["What a screen reader would say (simulated).", "", ...lines, ""].join("\n");
}

function evidenceFiles(evidence: Evidence): Map<string, Bytes> {
  const files = new Map<string, Bytes>();
  const { trace, ...rest } = mapSnapshots(evidence, ({ screenshot = "", ...snapshot }, judged) => {
    const picture = jpegBytes(screenshot);
    if (!picture) return snapshot;
    files.set(`${judged}.jpg`, picture);
    return { ...snapshot, screenshot: `${judged}.jpg` };
  });
  return files
    .set("evidence.json", encodeJson(rest))
    .set("trace.json", encode(JSON.stringify(trace)))
    .set("transcript.txt", encode(transcriptOf(evidence)));
}

/** The bytes of the zip. */
export async function writeBundle(contents: Contents, options: BundleOptions): Promise<Bytes> {
  const given = options.settings && settingsSchema.parse(options.settings);
  const chosen = select(contents, { ...options, screenshots: options.screenshots ?? given?.screenshots });
  const { report, evidence, settings } = redact({ ...chosen, settings: given });
  const now = new Date();
  const folderAt = (index: number): string => `findings/${index + 1}`;
  const manifest: Manifest = {
    formatVersion: BUNDLE_VERSION,
    tool: report.tool,
    createdAt: now.toISOString(),
    browser: options.browser,
    settings,
    pages: report.runs.map(({ url, viewport, colorScheme }) => ({ url, viewport, colorScheme })),
    evidence: evidence.map(({ findingId }, index) => ({ findingId, folder: folderAt(index) })),
  };
  const files = new Map([
    [FILES.viewer, encode(await renderHtml({ report, evidence }, options.loadViewer))],
    [FILES.manifest, encodeJson(manifest)],
    [FILES.report, encodeJson(report)],
  ]);
  for (const [index, each] of evidence.entries()) {
    for (const [name, bytes] of evidenceFiles(each)) files.set(`${folderAt(index)}/${name}`, bytes);
  }
  files.set(FILES.checksums, encode(await printChecksums(files)));
  return pack(files, now);
}

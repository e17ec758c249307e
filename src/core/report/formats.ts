import { type Contents, type Selection, select, withoutTraces } from "./contents.ts";
import { type LoadViewer, renderHtml } from "./html.ts";
import { renderJunit } from "./junit.ts";
import { renderMarkdown } from "./markdown.ts";
import { renderSarif } from "./sarif.ts";
import { scrub } from "./scrub.ts";
import { renderWorksheet } from "./vpat/worksheet.ts";

export const REPORT_FORMATS = ["json", "html", "markdown", "sarif", "junit", "vpat"] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface RenderOptions extends Selection {
  loadViewer: LoadViewer;
}

const RENDERERS = { markdown: renderMarkdown, sarif: renderSarif, junit: renderJunit, vpat: renderWorksheet };

/** JSON keeps addresses as they were given, for programs. The formats that people pass round lose their secrets. */
export async function renderReport(format: ReportFormat, contents: Contents, options: RenderOptions): Promise<string> {
  const { report, evidence } = select(contents, options);
  if (format === "json") return `${JSON.stringify(report, undefined, 2)}\n`;
  if (format === "html") return renderHtml(scrub(withoutTraces({ report, evidence })), options.loadViewer);
  return RENDERERS[format](scrub(report));
}

import { redact } from "../privacy/redactor.ts";
import { type Contents, type Selection, select, withoutPagePictures, withoutTraces } from "./contents.ts";
import { type LoadViewer, renderHtml } from "./html.ts";
import { renderJunit } from "./junit.ts";
import { renderMarkdown } from "./markdown.ts";
import { type InRepository, renderSarif } from "./sarif.ts";
import { renderWorksheet } from "./vpat/worksheet.ts";

export const REPORT_FORMATS = ["json", "html", "markdown", "sarif", "junit", "vpat"] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface RenderOptions extends Selection {
  loadViewer: LoadViewer;
  inRepository?: InRepository;
}

const RENDERERS = { markdown: renderMarkdown, junit: renderJunit, vpat: renderWorksheet };

export async function renderReport(format: ReportFormat, contents: Contents, options: RenderOptions): Promise<string> {
  const { report, evidence } = select(contents, options);
  if (format === "json") return `${JSON.stringify(redact(withoutPagePictures(report)), undefined, 2)}\n`;
  if (format === "html") return renderHtml(redact(withoutTraces({ report, evidence })), options.loadViewer);
  if (format === "sarif") return renderSarif(redact(report), options);
  return RENDERERS[format](redact(report));
}

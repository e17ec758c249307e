import { groupFindings } from "../../findings/group.ts";
import { redact } from "../../privacy/redactor.ts";
import { type Contents, type Selection, select } from "../contents.ts";

export const BUNDLE_NOTICE =
  "A bundle holds the page's text and, unless you leave them out, pictures of it. Look through it before you share it. It holds no cookies, storage, headers, passwords or text that a person typed.";

export interface BundlePreview {
  /** As they will be written, without their secrets. */
  pages: string[];
  findings: number;
  /** Data URLs. */
  screenshots: string[];
  /** The steps whose page text is in the traces. */
  steps: number;
}

/** What `writeBundle` would put in, given the same selection. */
export function previewBundle(contents: Contents, selection?: Selection): BundlePreview {
  const { report, evidence } = select(contents, selection);
  return {
    pages: [...new Set(report.runs.map(({ url }) => redact({ url }).url))],
    findings: groupFindings(report.runs).length,
    screenshots: [
      ...report.runs.map(({ pageMap }) => pageMap),
      ...evidence.flatMap(({ before, after }) => [before, after]),
    ].flatMap((pictured) => pictured?.screenshot ?? []),
    steps: evidence.reduce((sum, { trace }) => sum + trace.length, 0),
  };
}

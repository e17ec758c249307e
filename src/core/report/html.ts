/** One file that needs no server and no network: the viewer's script, with the report inside. */
import { type Contents, withoutTraces } from "./contents.ts";
import { DATA_ID } from "./data-id.ts";
import { Markup, markup } from "./markup.ts";
import { summarize } from "./summary.ts";
import { renderTerminal } from "./terminal.ts";

/** The viewer's script in the built extension, from entrypoints/viewer.ts. */
export const VIEWER_FILE = "viewer.js";

/** Gives the text of `VIEWER_FILE`: Node reads it from disk, and an extension page fetches it. */
export type LoadViewer = () => Promise<string>;

async function cspHash(script: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(script));
  return `'sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}'`;
}

/** Where scripts are blocked, as in the file previews of many CI servers, or the file is cut short, the text report shows instead. */
export async function renderHtml(contents: Contents, loadViewer: LoadViewer): Promise<string> {
  const { report } = contents;
  const script = (await loadViewer()).replace(/<(?=\/script|!--)/gi, "\\x3c");
  const data = JSON.stringify(withoutTraces(contents)).replaceAll("<", "\\u003c");
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src ${await cspHash(script)}`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tabwitness: ${summarize(report).headline}</title>
</head>
<body>
<p>This is the report as text. Its pictures and steps do not show, because scripts are blocked or the file is cut short.</p>
<pre>${renderTerminal(report, { all: true })}</pre>
<script type="application/json" id="${DATA_ID}">${new Markup(data)}</script>
<script>${new Markup(script)}</script>
</body>
</html>
`.source;
}

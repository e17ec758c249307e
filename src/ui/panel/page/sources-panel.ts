import { fileOf, splitPosition } from "../../../core/findings/source-file.ts";

/** Opens a position such as "src/menu.js:12:5". Tells whether the page has that file. Only Chromium can. */
export async function openInSources(position: string): Promise<boolean> {
  const { file, line = 1, column = 1 } = splitPosition(position);
  const { inspectedWindow, panels } = chrome.devtools;
  const resources = await new Promise<{ url: string }[]>((resolve) => inspectedWindow.getResources(resolve));
  // A report may name the file from another folder than the page does. The script that a source became has a query.
  const isSame = (other: string): boolean => `/${other}`.endsWith(`/${file}`) || `/${file}`.endsWith(`/${other}`);
  const [url] = resources
    .map((resource) => resource.url)
    .filter((each) => isSame(fileOf(each)))
    .sort((a, b) => Number(fileOf(b) === file) - Number(fileOf(a) === file) || a.length - b.length);
  if (url) panels.openResource(url, line - 1, column - 1, () => undefined);
  return url !== undefined;
}

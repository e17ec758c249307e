/** Source files as their authors name them. */

import { percentDecoded } from "../privacy/percent-decoded.ts";

/** What bundlers put before a project's own paths, such as webpack's "(app-pages-browser)/" and Turbopack's "[project]/". */
const PREFIX = /^(?:\/|\.\/|\([\w-]+\)\/|\[project\]\/)+/;

/**
 * The path of the script or source at an address: relative where the address is, else absolute. The redactor makes an
 * absolute one relative before it is shared.
 */
export function fileOf(address: string): string {
  const url = URL.parse(address);
  const path = percentDecoded(url?.pathname ?? address);
  const dependency = /(?:^|\/)(node_modules\/.*)/.exec(path)?.[1];
  if (dependency) return dependency;
  // Vite serves what lies outside its root under /@fs.
  if (url?.protocol === "file:" || path.startsWith("/@fs/")) return path.replace(/^\/@fs/, "");
  return path.replace(/\/$/, "/index.html").replace(PREFIX, "");
}

/** As Chrome's DevTools ignores by default, with the folders that sites without a bundler use. */
export const isDependency = (file: string): boolean =>
  /(?:^|\/)(?:node_modules|bower_components|vendors?)\/|\.min\.js$/.test(file);

/** By convention, these hold small functions that do as their caller says. */
export const isHelperFile = (file: string): boolean =>
  /(?:\/|^)(?:utils?|helpers?|dom)[/.]|[a-z](?:Utils?|Helpers?)\.\w+$/.test(file);

/** These carry out what other code asks for, so no fix begins in them. */
export const isFramework = (file: string): boolean =>
  /(?:^|\/)jquery(?:-[\d.]+)?(?:\.slim)?(?:\.min)?\.js$/.test(file) ||
  /(?:node_modules|compiled)\/(?:jquery|react|react-dom|scheduler|preact|vue|@vue|svelte|lit-html|zone\.js)\//.test(
    file,
  );

/** "src/Menu.tsx:12:4" in its parts. */
export function splitPosition(text: string): { file: string; line?: number; column?: number } {
  const [, file = text, line, column] = /^(.+?)(?::(\d+))?(?::(\d+))?$/s.exec(text) ?? [];
  return { file, line: Number(line) || undefined, column: Number(column) || undefined };
}

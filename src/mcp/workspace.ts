/** Which files a client may have opened. The tools give back a page's text, so any file would otherwise be readable. */
import { realpathSync } from "node:fs";
import path from "node:path";
import { readAddress } from "../node/pages.ts";

export function checkPage(page: string): void {
  const address = readAddress(page);
  if ("url" in address) return;
  const relative = path.relative(realpathSync("."), realpathSync(address.file));
  if (relative.split(path.sep)[0] === ".." || path.isAbsolute(relative)) {
    throw new Error(`${page} is outside the folder in which the server was started. Serve it, and give its URL.`);
  }
}

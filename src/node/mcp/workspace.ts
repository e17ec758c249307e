/** Which files a client may have opened. The tools give back a page's text, so any file would otherwise be readable. */
import { realpathSync } from "node:fs";
import { isWithin } from "../files.ts";
import { readAddress } from "../pages.ts";

export function checkPage(page: string): void {
  const address = readAddress(page);
  if ("url" in address) return;
  if (!isWithin(realpathSync("."), realpathSync(address.file))) {
    throw new Error(`${page} is outside the folder in which the server was started. Serve it, and give its URL.`);
  }
}

/** Makes the stores' packages: one for Chrome and Edge, one for Firefox, and the sources that Mozilla asks for. */
import path from "node:path";
import { zip } from "wxt";
import { extensionConfig } from "./extension-config.ts";

for (const browser of ["chrome", "firefox"] as const) {
  for (const file of await zip(extensionConfig(browser))) console.log(path.relative("", file));
}

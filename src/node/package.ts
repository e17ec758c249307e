import { createRequire } from "node:module";
import path from "node:path";

import manifest from "../../package.json";

export const version: string = manifest.version;

/** By the package's own name, which resolves alike from the source and from the build. */
export const packageRoot: string = path.dirname(createRequire(import.meta.url).resolve("tabwitness/package.json"));

export const extensionFolder: string = path.join(packageRoot, "dist", "extension", "chrome");

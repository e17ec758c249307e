/** Builds the parts of dist/ whose sources changed. `--force` builds them all. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buildNodeSide, buildTypes } from "./build-node.ts";
import { extensionConfig } from "./extension-config.ts";

interface Part {
  /** The folder that it fills. */
  output: string;
  /** Sources that cannot be in it. */
  ignores: RegExp;
  build(): Promise<unknown>;
}

const parts: Part[] = [
  {
    output: "dist/extension/chrome",
    ignores: /^src\/node\//,
    build: async () => (await import("wxt")).build(extensionConfig("chrome")),
  },
  { output: "dist/node", ignores: /^(entrypoints|assets|src\/(page|engine|worker|ui))\//, build: buildNodeSide },
  {
    output: "dist/types",
    ignores: /^(entrypoints|assets|src\/(page|engine|worker|ui|node\/cli))\//,
    build: buildTypes,
  },
];

const sources = ["src", "entrypoints", "assets/public", "scripts"]
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile())
  .map((entry) => path.join(entry.parentPath, entry.name).replaceAll(path.sep, "/"))
  .concat("package.json", "wxt.config.ts", "tsconfig.json")
  .sort();

/** By content, because a checkout or a rebase changes the times of files that stay the same. */
function digest({ ignores }: Part): string {
  const hash = createHash("sha1");
  for (const file of sources.filter((source) => !ignores.test(source))) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

mkdirSync("dist/stamps", { recursive: true });
for (const part of parts) {
  const stamp = path.join("dist/stamps", path.basename(part.output));
  const current = digest(part);
  const fresh = existsSync(part.output) && existsSync(stamp) && readFileSync(stamp, "utf8") === current;
  if (fresh && !process.argv.includes("--force")) continue;
  rmSync(stamp, { force: true });
  const began = performance.now();
  await part.build();
  writeFileSync(stamp, current);
  console.error(`Built ${part.output} in ${((performance.now() - began) / 1000).toFixed(1)} s`);
}

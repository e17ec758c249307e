import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import manifest from "../package.json";

/** Whatever is not a dependency of the published package is bundled. */
export async function buildNodeSide(): Promise<void> {
  rmSync("dist/node", { recursive: true, force: true });
  await build({
    entryPoints: { "cli/main": "src/cli/main.ts" },
    outdir: "dist/node",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    target: "node20",
    external: [...Object.keys(manifest.dependencies), "@playwright/test"],
    logLevel: "warning",
  });
  chmodSync(manifest.bin.tabwitness, 0o755);
}

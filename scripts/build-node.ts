import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import manifest from "../package.json";
import { writeLicences } from "./licences.ts";

/** Whatever is not a dependency of the published package is bundled. */
export async function buildNodeSide(): Promise<void> {
  rmSync("dist/node", { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: {
      "cli/main": "src/node/cli/main.ts",
      index: "src/node/index.ts",
      logic: "src/node/logic.ts",
      playwright: "src/node/playwright.ts",
      puppeteer: "src/node/puppeteer.ts",
    },
    outdir: "dist/node",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    target: "node20",
    external: [...Object.keys(manifest.dependencies), "@playwright/test"],
    metafile: true,
    logLevel: "warning",
  });
  chmodSync(manifest.bin.tabwitness, 0o755);
  writeLicences("dist/node", Object.keys(metafile.inputs));
}

export async function buildTypes(): Promise<void> {
  rmSync("dist/types", { recursive: true, force: true });
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
}

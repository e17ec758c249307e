import { copyFileSync } from "node:fs";
import path from "node:path";
import type { InlineConfig } from "wxt";
import { writeLicences } from "./licences.ts";

const silent = (): undefined => undefined;

/** What our builds add to wxt.config.ts: the licences, and no output but problems. */
export function extensionConfig(browser: "chrome" | "firefox"): InlineConfig {
  const bundled = new Set<string>();
  const { error, warn } = console;
  return {
    browser,
    logger: { level: 1, debug: silent, log: silent, info: silent, success: silent, warn, error, fatal: error },
    vite: () => ({
      plugins: [
        {
          name: "list-bundled-files",
          generateBundle(_options, bundle): void {
            const chunks = Object.values(bundle).filter((output) => output.type === "chunk");
            for (const id of chunks.flatMap(({ moduleIds }) => moduleIds)) bundled.add(id);
          },
        },
      ],
    }),
    hooks: {
      "build:done"({ config }): void {
        writeLicences(config.outDir, bundled);
        copyFileSync("LICENSE", path.join(config.outDir, "LICENSE.txt"));
      },
    },
    zip: { excludeSources: ["dist/**", "test/**", "test-results/**", "store-listing/**", "bench/**"] },
  };
}

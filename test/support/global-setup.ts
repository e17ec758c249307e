import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { ensureBrowser } from "../../src/node/install-browser.ts";

export async function prepareProduct() {
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts"], {
    stdio: "inherit",
    env: { ...process.env, NODE_ENV: "production" },
  });
  process.env.TABWITNESS_BROWSER = await ensureBrowser();
}

/** Builds what is stale and finds a browser, unless the chosen tests are all of pure logic or of recorded traces. */
export default async function setup(project) {
  const needsProduct = (file) => /support\/|dist\/|src\/node\//.test(readFileSync(file, "utf8"));
  if (!process.env.TABWITNESS_QUICK && project.vitest.state.getPaths().some(needsProduct)) await prepareProduct();
  const scratch = mkdtempSync(path.join(os.tmpdir(), "tabwitness-test-"));
  process.env.TABWITNESS_TEST_SCRATCH = scratch;
  process.env.TABWITNESS_CACHE = path.join(scratch, "cache");
  // Not before the workers, and so their browsers, have been ended.
  return () => {
    process.once("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 10 }));
  };
}

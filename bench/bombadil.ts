/** Bombadil, the engine of the A11yLTLNav paper, pressing Tab. It is installed here and is no dependency. */
import { execFile, execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { requireBrowser } from "../src/node/launch.ts";

const VERSION = "0.7.0";
const SECONDS = 15;

const SPECIFICATION = `
import { actions } from "@antithesishq/bombadil/browser";
export { noUncaughtExceptions } from "@antithesishq/bombadil/browser/defaults/properties";
export const tab = actions(() => [{ PressKey: { code: 9 } }]);
`;

export async function bombadilStepsPerSecond(url: string): Promise<number> {
  const folder = await mkdtemp(path.join(tmpdir(), "tabwitness-bench-"));
  try {
    execFileSync("npm", [
      "install",
      "--prefix",
      folder,
      "--no-audit",
      "--no-fund",
      `@antithesishq/bombadil@${VERSION}`,
    ]);
    await writeFile(path.join(folder, "spec.ts"), SPECIFICATION);
    const flags = [
      "--headless",
      "--time-limit",
      `${SECONDS}s`,
      "--output-path",
      "out",
      "--width",
      "1280",
      "--height",
      "800",
    ];
    if (process.getuid?.() === 0) flags.push("--no-sandbox");
    const env = { ...process.env, CHROME: await requireBrowser(undefined) };
    const program = path.join(folder, "node_modules", ".bin", "bombadil");
    await promisify(execFile)(program, ["browser", "test", url, "spec.ts", ...flags], {
      cwd: folder,
      env,
      maxBuffer: 1 << 28,
    });
    const trace = await readFile(path.join(folder, "out", "trace.jsonl"), "utf8");
    return trace.trim().split("\n").length / SECONDS;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

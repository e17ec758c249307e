import { Console } from "node:console";
import { serveMcp } from "../../mcp/server.ts";
import { resolveOptions } from "../../resolve-options.ts";
import type { RunFlags } from "../flags.ts";
import { optionsOf } from "../run-options.ts";

export async function mcpCommand(flags: RunFlags): Promise<void> {
  // Stdout is the protocol's, and a team's own property may log.
  globalThis.console = new Console(process.stderr);
  // A tool tests the one page that it is given, and is no run of CI for a history to learn from.
  const { urls, sitemap, storybook, crawl, history, gate, ...options } = await optionsOf(flags);
  await resolveOptions(options);
  await serveMcp({ ...options, gateOverride: "report" });
}

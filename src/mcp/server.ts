import { once } from "node:events";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { RunOptions } from "../node/options.ts";
import { version } from "../node/package.ts";
import { PAGE_TEXT_NOTICE } from "./answer.ts";
import { addBrowsingTools } from "./browsing-tools.ts";
import { Casebook } from "./casebook.ts";
import { addFindingTools } from "./finding-tools.ts";

const INSTRUCTIONS = `Finds keyboard and screen-reader faults by pressing real keys in Chromium. To fix a page: explore, read_finding, edit the source, recheck. To try it as a keyboard user: open, then press, type and list. ${PAGE_TEXT_NOTICE}`;

/** Serves until the client closes its end. `options` come from whoever started it, and no tool can change them. */
export async function serveMcp(options: RunOptions): Promise<void> {
  const server = new McpServer({ name: "tabwitness", version }, { instructions: INSTRUCTIONS });
  const casebook = new Casebook();
  addFindingTools(server, casebook, options);
  const closePage = addBrowsingTools(server, casebook, options);
  await server.connect(new StdioServerTransport());
  await Promise.race([once(process.stdin, "end"), once(process, "SIGTERM"), once(process, "SIGINT")]);
  // Closing aborts the calls under way, and so their runs.
  await Promise.all([server.close(), closePage()]);
}

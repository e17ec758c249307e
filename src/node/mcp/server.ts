import { once } from "node:events";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { RunOptions } from "../options.ts";
import { version } from "../package.ts";
import { PAGE_TEXT_NOTICE } from "./answer.ts";
import { addBrowsingTools } from "./browsing-tools.ts";
import { FindingStore } from "./finding-store.ts";
import { addFindingTools } from "./finding-tools.ts";
import { addReviewTool } from "./review-tool.ts";

const INSTRUCTIONS = `Finds keyboard and screen-reader faults by pressing real keys in Chromium. To fix a page: explore, read_finding, edit the source, recheck. To record what you make of a review finding: judge_finding. To try it as a keyboard user: open, then press, type and list. ${PAGE_TEXT_NOTICE}`;

/** Serves until the client closes its end. `options` come from whoever started it, and no tool can change them. */
export async function serveMcp(options: RunOptions): Promise<void> {
  const server = new McpServer({ name: "tabwitness", version }, { instructions: INSTRUCTIONS });
  const findingStore = new FindingStore();
  addFindingTools(server, findingStore, options);
  addReviewTool(server, findingStore, options.baseline);
  const closePage = addBrowsingTools(server, findingStore, options);
  await server.connect(new StdioServerTransport());
  await Promise.race([once(process.stdin, "end"), once(process, "SIGTERM"), once(process, "SIGINT")]);
  // Closing aborts the calls under way, and so their runs.
  await Promise.all([server.close(), closePage()]);
}
